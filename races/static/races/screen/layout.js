// How a field of any size is fitted to a screen.

/**
 * The grid whose cells hold the largest tiles of this shape.
 * @param {number} count @param {number} boxAspect @param {number} tileAspect Width over height.
 */
export function bestGrid(count, boxAspect, tileAspect) {
  let best = { columns: 1, rows: 1 };
  let tallest = 0;
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const height = Math.min(1 / rows, boxAspect / columns / tileAspect);
    if (height > tallest) [best, tallest] = [{ columns, rows }, height];
  }
  return best;
}

/**
 * The page whose turn it is. Pages are evened out, so that the last is not nearly empty.
 * @template T @param {T[]} items @param {number} most On a page. @param {number} turn
 */
export function pageOf(items, most, turn) {
  const pages = Math.max(1, Math.ceil(items.length / most));
  const size = Math.ceil(items.length / pages);
  const page = turn % pages;
  return { items: items.slice(page * size, (page + 1) * size), page, pages, size };
}
