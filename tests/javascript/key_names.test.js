import assert from "node:assert/strict";
import { test } from "node:test";
import { keyName } from "../../games/static/games/key_names.js";

/** Each is what the key types, where it is, and the shortcut; then whether Shift is down. */
const LAYOUTS = {
  QWERTY: ["k KeyK k", "K KeyK k shift", "? Slash ? shift", "/ Slash /", "@ Digit2 @ shift"],
  AZERTY: ["a KeyQ a", "q KeyA q", "m Semicolon m", ", KeyM ,", "? KeyM ? shift", "é Digit2 2"],
  QWERTZ: ["z KeyY z", "y KeyZ y", "? Minus ? shift"],
  Dvorak: ["k KeyV k", "t KeyK t", "' KeyQ '", ", KeyW ,", "; KeyZ ;"],
  Bépo: ["é KeyW é", "à KeyZ à", "w BracketRight w"],
  Czech: ["ř Digit5 5", "5 Digit5 5 shift", "é Digit0 0"],
  Russian: ["л KeyK k", "Л KeyK k shift", "д KeyL l", "? Digit7 ? shift", ", Slash ? shift"],
  Greek: ["α KeyA a", "; KeyQ q"],
  Hebrew: ["ל KeyK k", "/ KeyQ q", "' KeyW w"],
  Arabic: ["ن KeyK k", "؟ Slash ? shift", "٧ Digit7 7"],
  Hindi: ["ो KeyA a"],
  "an input method": ["Process KeyD d"],
  "any layout": ["7 Numpad7 7", "ArrowLeft Numpad4 arrowleft", "Escape KeyQ escape"],
};

for (const [layout, presses] of Object.entries(LAYOUTS)) {
  test(`shortcuts on ${layout}`, () => {
    for (const press of presses) {
      const [key, code, name, shift] = press.split(" ");
      assert.equal(keyName({ key, code, shiftKey: Boolean(shift) }), name, press);
    }
  });
}
