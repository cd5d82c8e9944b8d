// Runs in a page, and lists what a reader would find cut off, covered or broken there.
(() => {
  const CONTROLS = "a[href], button, input, select, textarea, summary";
  const NOTICES = ".game-banner, .game-remark, .toast";
  const CARDS_AND_CLOCK = ".pt-target, .pt-slot, .scene-figures dt, .scene-figures dd";
  /** A longer run is a seed or the like, and breaks where it must. */
  const WORDS = /(?<![\p{L}\d])[\p{L}\d]{2,15}(?![\p{L}\d])/gu;
  const RESULT = ".table-result";
  const SLACK_PX = 1.5;

  const boxOf = (element) => element.getBoundingClientRect();
  const styleOf = (element) => getComputedStyle(element);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(".visually-hidden, .skip-link, [inert]") &&
    boxOf(element).width > 1;
  const shown = (selector, root) => [...root.querySelectorAll(selector)].filter(isShown);
  const nameOf = (element) => {
    const named = element.closest(CONTROLS) ?? element;
    const text = named.ariaLabel || named.textContent || named.value || named.classList.value;
    return `"${text.trim().replace(/\s+/g, " ").slice(0, 30)}"`;
  };
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK_PX &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK_PX;
  const sticksOutAcross = (box, frame) =>
    box.left < frame.left - SLACK_PX || box.right > frame.right + SLACK_PX;
  const sticksOutDown = (box, frame) =>
    box.top < frame.top - SLACK_PX || box.bottom > frame.bottom + SLACK_PX;

  /** What can be scrolled down to is not cut off. Sideways, only the strip of rivals may scroll. */
  function isCut(box, parent) {
    let scrollsDown = false;
    for (let frame = parent; frame !== document.body; frame = frame.parentElement) {
      if (frame.matches(".track-rivals")) return false;
      const { overflowX, overflowY, position } = styleOf(frame);
      if (overflowX !== "visible" && sticksOutAcross(box, boxOf(frame))) return true;
      scrollsDown ||= overflowY === "auto" && !frame.matches(".game-notices");
      if (overflowY !== "visible" && !scrollsDown && sticksOutDown(box, boxOf(frame))) return true;
      if (position === "fixed") break;
    }
    return sticksOutAcross(box, { left: 0, right: document.documentElement.clientWidth });
  }

  function* controlFaults(root) {
    const controls = shown(CONTROLS, root).filter((each) => !each.matches(".pt-target"));
    for (const control of controls) {
      if (isCut(boxOf(control), control.parentElement)) {
        yield `${nameOf(control)} is cut off`;
        continue;
      }
      control.scrollIntoView({ block: "center" });
      const { left, right, top, bottom } = control.getClientRects()[0];
      const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
      for (const x of [left + 3, (left + right) / 2, right - 3]) {
        const hit = document.elementFromPoint(x, y);
        // The result lies over a finished table on purpose, and can be put away.
        if (control.contains(hit) || (hit?.closest(RESULT) && !control.closest(RESULT))) continue;
        yield `${nameOf(control)} is ${hit ? `under ${nameOf(hit)}` : "out of reach"}`;
      }
    }
  }

  function* textFaults(root) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    const range = document.createRange();
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const parent = text.parentElement;
      if (!text.data.trim() || !isShown(parent) || parent.closest("svg, .still-card")) continue;
      let block = parent;
      while (styleOf(block).display === "inline") block = block.parentElement;
      // A title or a name may trail off, but a control's label or a badge may not.
      const mayTrailOff = parent.matches("bdi") || !parent.closest(`${CONTROLS}, .badge`);
      const clipper = parent.closest(".badge")?.parentElement ?? block;
      if (styleOf(clipper).textOverflow === "ellipsis" && mayTrailOff) continue;
      range.selectNodeContents(text);
      const box = range.getBoundingClientRect();
      const middle = (box.top + box.bottom) / 2;
      const line = { left: box.left, right: box.right, top: middle, bottom: middle };
      const frames = [block, parent.closest(`${CONTROLS}, .panel`) ?? block];
      if (isCut(line, parent) || frames.some((frame) => sticksOutAcross(box, boxOf(frame)))) {
        yield `${nameOf(parent)} does not fit`;
      }
      const isAddress = text.data.includes("/");
      if (isAddress || parent.closest("code") || range.getClientRects().length < 2) continue;
      for (const { 0: word, index } of text.data.matchAll(WORDS)) {
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const lines = new Set([...range.getClientRects()].map(({ top }) => Math.round(top)));
        if (lines.size > 1) yield `the word "${word}" is broken`;
      }
    }
  }

  function* tableFaults(root) {
    const piles = shown(".pt-slot, .pt-target[data-look=button]", root);
    for (const [at, pile] of piles.entries()) {
      for (const other of piles.slice(at + 1)) {
        if (overlap(boxOf(pile), boxOf(other))) yield `${nameOf(pile)} overlaps ${nameOf(other)}`;
      }
    }
    const figures = shown(".scene-figures dd", root);
    for (const card of shown(".pt-target", root)) {
      const box = boxOf(card);
      if (box.width < 24) yield "the cards are too small to tap";
      if (isCut(box, card.parentElement)) yield "a card is cut off";
      if (figures.some((figure) => overlap(boxOf(figure), box))) yield "a card is on the clock";
    }
  }

  function* noticeFaults() {
    const others = shown(`${CARDS_AND_CLOCK}, ${CONTROLS}`, document);
    for (const notice of shown(NOTICES, document)) {
      if (isCut(boxOf(notice), notice.parentElement)) yield `${nameOf(notice)} is cut off`;
      yield* textFaults(notice);
      yield* controlFaults(notice);
      // A notice is no rectangle: only its words and its buttons are painted.
      const parts = notice.children.length ? shown("p, button", notice) : [notice];
      for (const other of others.filter((each) => !notice.contains(each))) {
        if (!parts.some((each) => overlap(boxOf(each), boxOf(other)))) continue;
        const covered = other.matches(".pt-target, .pt-slot") ? "a card" : nameOf(other);
        yield `${nameOf(notice)} covers ${covered}`;
      }
    }
  }

  const distinct = (...lists) => [...new Set(lists.flatMap((each) => [...each]))];

  window.layoutFaults = {
    ofPage() {
      for (const details of document.querySelectorAll("details")) details.open = true;
      const { scrollWidth, clientWidth } = document.documentElement;
      const root = document.body;
      const sideways = scrollWidth > clientWidth ? ["it scrolls sideways"] : [];
      return distinct(sideways, textFaults(root), tableFaults(root), controlFaults(root));
    },
    ofDialog(id) {
      const dialog = document.getElementById(id);
      dialog.showModal();
      const faults = distinct(textFaults(dialog), controlFaults(dialog));
      dialog.close();
      return faults.map((fault) => `#${id}: ${fault}`);
    },
    ofNotices: () => distinct(noticeFaults()),
  };
})();
