// The scripts' words with no catalogue, which is how English readers get them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { interpolate, ngettext, pgettext } from "../../pyramid_web/static/site/js/i18n.js";

test("a message is its own English", () => {
  assert.equal(pgettext("card rank", "Ace"), "Ace");
  const forms = [0, 1, 2].map((count) => ngettext("card", "cards", count));
  assert.deepEqual(forms, ["cards", "card", "cards"]);
});

test("placeholders are filled by name", () => {
  assert.equal(interpolate("%(b)s, %(a)s: %(b)s%%", { a: "Ada", b: 7 }), "7, Ada: 7%");
});

test("a value is never read as a placeholder", () => {
  const name = "%(time)s $& %%";
  assert.equal(interpolate("%(name)s in %(time)s", { name, time: "1:05" }), `${name} in 1:05`);
});
