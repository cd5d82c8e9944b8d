// A classic script that blocks the first paint, so that no page flashes in the wrong theme.
// It alone writes the preference attributes on <html>; prefs.js asks it to by an event.
(() => {
  const CHOICES = {
    theme: ["system", "light", "dark"],
    contrast: ["system", "normal", "high"],
    print: ["normal", "large"],
    deck: ["two", "four"],
    hand: ["right", "left"],
    values: ["off", "on"],
    sound: ["on", "off"],
    tracker: ["off", "on"],
    warnings: ["on", "off"],
  };
  const root = document.documentElement;
  /** @type {Record<string, [MediaQueryList, string, string]>} What "system" means: if, then, else. */
  const SYSTEM = {
    theme: [matchMedia("(prefers-color-scheme: dark)"), "dark", "light"],
    contrast: [matchMedia("(prefers-contrast: more), (forced-colors: active)"), "high", "normal"],
  };
  /** @type {Map<string, string>} Choices that last only for this page, when storage is refused. */
  const unsaved = new Map();

  /** @param {string} name */
  function stored(name) {
    try {
      return unsaved.get(name) ?? localStorage.getItem(`pyramid.${name}`);
    } catch {
      return null;
    }
  }

  function apply() {
    for (const [name, choices] of Object.entries(CHOICES)) {
      let value = choices.find((choice) => choice === stored(name)) ?? choices[0];
      if (name in SYSTEM) root.dataset[`${name}Choice`] = value;
      if (value === "system") {
        const [query, matching, otherwise] = SYSTEM[name];
        value = query.matches ? matching : otherwise;
      }
      if (root.dataset[name] !== value) root.dataset[name] = value;
    }
  }

  addEventListener("pyramid:choose", (event) => {
    const { name, value } = /** @type {CustomEvent} */ (event).detail;
    try {
      localStorage.setItem(`pyramid.${name}`, value);
    } catch {
      unsaved.set(name, value);
    }
    apply();
  });
  addEventListener("storage", apply);
  addEventListener("pageshow", apply);
  for (const [query] of Object.values(SYSTEM)) query.addEventListener("change", apply);
  apply();
})();
