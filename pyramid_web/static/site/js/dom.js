/**
 * The element that a template promises; a missing one is a bug, reported by name.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return element;
}

/**
 * Handle an event on every element that matches `selector`, now or later.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: Event) => void} handler
 */
export function delegate(type, selector, handler) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element instanceof HTMLElement) handler(element, event);
  });
}
