// A classic script that blocks the first paint, so that no page flashes in the wrong theme.
// It alone writes the preference attributes on <html>; prefs.js asks it to by an event.
(() => {
  const CHOICES = {
    theme: ["system", "light", "dark"],
    deck: ["two", "four"],
    hand: ["right", "left"],
    values: ["off", "on"],
    sound: ["on", "off"],
    tracker: ["off", "on"],
    warnings: ["on", "off"],
  };
  const root = document.documentElement;
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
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
      if (name === "theme") root.dataset.themeChoice = value;
      if (value === "system") value = systemIsDark.matches ? "dark" : "light";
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
  systemIsDark.addEventListener("change", apply);
  apply();
})();
