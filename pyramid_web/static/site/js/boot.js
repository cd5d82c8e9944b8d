// A classic script that blocks the first paint, so that no page flashes in the wrong theme.
// It is ES5, so that a browser too old for the modules can still be told so.

// The features that set the versions in .browserslistrc.
(function () {
  var isRecent =
    "HTMLDialogElement" in window &&
    CSS.supports("selector(:has(a))") &&
    CSS.supports("height", "1dvh");
  if (isRecent) return;
  document.addEventListener("DOMContentLoaded", function () {
    var notice = document.getElementById("outdated");
    if (notice) notice.removeAttribute("hidden");
  });
})();

// This alone writes the preference attributes on <html>; prefs.js asks it to by an event.
(function () {
  /** @type {Record<string, string[]>} */
  var CHOICES = {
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
  var root = document.documentElement;
  /** @type {Record<string, [MediaQueryList, string, string]>} What "system" means: if, then, else. */
  var SYSTEM = {
    theme: [matchMedia("(prefers-color-scheme: dark)"), "dark", "light"],
    contrast: [matchMedia("(prefers-contrast: more), (forced-colors: active)"), "high", "normal"],
  };
  var forced = matchMedia("(forced-colors: active)");
  /** @type {Record<string, string>} Choices that last only for this page, when storage is refused. */
  var unsaved = {};

  /** @param {string} name */
  function stored(name) {
    try {
      return unsaved[name] || localStorage.getItem("pyramid." + name) || "";
    } catch (_refusal) {
      return "";
    }
  }

  function apply() {
    Object.keys(CHOICES).forEach(function (name) {
      var choices = CHOICES[name];
      var value = choices[Math.max(0, choices.indexOf(stored(name)))];
      var system = SYSTEM[name];
      if (system) root.dataset[name + "Choice"] = value;
      // Forced colours overrule both choices, and drawings must suit the ground that they give.
      if (system && (value === "system" || forced.matches))
        value = system[0].matches ? system[1] : system[2];
      if (root.dataset[name] !== value) root.dataset[name] = value;
    });
  }

  apply();
  addEventListener("pyramid:choose", function (event) {
    var choice = /** @type {CustomEvent} */ (event).detail;
    try {
      localStorage.setItem("pyramid." + choice.name, choice.value);
    } catch (_refusal) {
      unsaved[choice.name] = choice.value;
    }
    apply();
  });
  addEventListener("storage", apply);
  addEventListener("pageshow", apply);
  forced.onchange = apply;
  Object.keys(SYSTEM).forEach(function (name) {
    SYSTEM[name][0].onchange = apply;
  });
})();
