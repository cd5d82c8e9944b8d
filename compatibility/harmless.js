/** Features that need no fallback, each with what a browser that lacks it does. */
const HARMLESS = {
  "api.HTMLElement.focus.options_preventScroll_parameter": "Scrolls to what is focused",
  "api.History.replaceState.unused_parameter": "Ignores it, as every browser does",
  "api.Element.contextmenu_event": "Has no such menu to prevent",
  "api.Element.touchend_event": "Has no touch screen",
  "api.HTMLCanvasElement.contextrestored_event": "Never loses a 2D canvas",
  "css.at-rules.media.forced-colors": "Never forces colours",
  "css.properties.forced-color-adjust": "Never forces colours",
  "css.properties.accent-color": "Draws checkboxes in its own colour",
  "css.properties.align-content.start": "Has it in grids. Write flex-start in a flex box",
  "css.properties.place-items.start": "Has it in grids",
  "css.properties.place-self.end": "Has it in grids",
  "css.properties.cursor": "Has no cursor",
  "css.properties.outline": "Draws it with square corners",
  "css.properties.overscroll-behavior": "Scrolls the page at the end of a list",
  "css.properties.resize": "Keeps a text box at its size",
  "css.properties.scrollbar-width": "Draws its usual scroll bar",
  "css.properties.text-size-adjust": "Never enlarges text unasked, or has it with a prefix",
  "css.properties.text-wrap": "Breaks lines as usual",
  "css.properties.user-select.all": "Selects such text as it does any other",
  "css.selectors.marker": "Takes a colour and a size, and nothing else",
};

/** A property's entry covers its keywords. @param {import("./support.js").Feature} feature */
export const isHarmless = (feature) =>
  Object.keys(HARMLESS).some((each) => feature === each || feature.startsWith(`${each}.`));
