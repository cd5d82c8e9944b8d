import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { OLDEST, since } from "../../compatibility/support.js";

const FORM = 'const form = document.createElement("form");';

/** The kind of file, its text, and what the linter must name in it. */
const FAULTY = [
  ["js", 'fetch("/", { signal: AbortSignal.timeout(5) });', "api.AbortSignal.timeout_static"],
  ["css", 'p::after { content: attr(data-label) / ""; }', "content.alt_text"],

  ["js", `${FORM} form.requestSubmit();`, "HTMLFormElement.requestSubmit"],
  ["js", `${FORM} new FormData(form, null);`, "FormData.submitter"],
  ["js", `${FORM} const { inert } = form;`, "HTMLElement.inert"],
  ["js", `${FORM} if (form.checkVisibility()) form.reset();`, "Element.checkVisibility"],
  ["js", `${FORM} form.addEventListener("scrollend", () => {});`, "scrollend_event"],
  ["js", 'document.querySelector("dialog:modal");', "selectors.modal"],
  ["js", "requestIdleCallback(() => {});", "requestIdleCallback"],
  ["js", "window.requestIdleCallback(() => {});", "requestIdleCallback"],
  ["js", "new OffscreenCanvas(1, 1);", "api.OffscreenCanvas"],
  ["js", 'document.createElement("canvas").getContext("2d")?.roundRect(0, 0, 1, 1);', "roundRect"],
  ["js", "[2, 1].toSorted();", "Array.toSorted"],
  ["js", "new Map().keys().map(String);", "Iterator.map"],
  ["js", "Object.groupBy([], String);", "Object.groupBy"],
  ["js", 'new Intl.DurationFormat("en");', "Intl.DurationFormat"],
  ["js", 'new URLSearchParams("").size;', "URLSearchParams.size"],
  ["js", "/(?<=a)b/.test(location.hash);", "lookbehind"],
  ["js", "/[a]/v.test(location.hash);", "is not ES2022"],
  ["js", "class A { static {} }", "initialization_blocks"],
  ["js", "const n = 1; class A { b = (n + 1) * 2; }", "public_class_fields"],
  ["boot.js", "const early = 1;", "is not ES5"],

  ["css", "@container (min-width: 1px) { p { top: 0; } }", "at-rules.container"],
  ["css", "p { --gap: 2cqw; }", "container_query_length_units"],
  ["css", "p { overflow: clip; }", "overflow.clip"],
  ["css", "p { place-content: safe center; }", "align-content.safe"],
  ["css", "p { mask: none; }", "properties.mask"],
  ["css", "p { user-select: none; }", "user-select"],
  ["css", "p { backdrop-filter: none; }", "backdrop-filter"],
  ["css", "@media (width < 20rem) { p { top: 0; } }", "range_syntax"],
  ["css", "p { @media print { top: 0; } }", "nesting"],
  ["css", "p { &:hover { top: 0; } }", "nesting"],
  ["css", "p { a:hover { top: 0; } }", "cannot be checked"],
  ["css", "p { color: red; color: color-mix(in srgb, var(--ink), red); }", "color-mix"],
  ["css", "@supports (top: 1cqw) { p { top: 1lh; } }", "length.lh"],
  ["css", "@supports not (top: 1cqw) { p { top: 1cqw; } }", "container_query_length_units"],
];

const SOUND = [
  ["js", "const own = { toSorted() {}, inert: true }; own.toSorted(own.inert);"],
  ["js", `${FORM} new FormData(form); [1].findLast(Boolean); form.querySelector(":has(a)");`],
  ["js", "navigator.wakeLock?.request();"],
  ["js", 'if ("requestIdleCallback" in window) requestIdleCallback(() => {});'],
  ["js", "if (navigator.share) navigator.share({});"],
  ["css", "p:has(a) { height: 100dvh; translate: 0 1px; text-wrap: balance; }"],
  ["css", 'p::after { content: "a"; content: "a" / ""; }'],
  ["css", "p { -webkit-user-select: none; user-select: none; }"],
  ["css", "@supports (container-type: size) { @container (min-width: 1px) { p { top: 1cqh; } } }"],
];

/** Run the command once on them all. */
function lint(samples) {
  const folder = mkdtempSync(join(tmpdir(), "compatibility-"));
  const files = samples.map(([kind, text], index) => {
    const file = join(folder, kind.includes(".") ? kind : `${index}.${kind}`);
    writeFileSync(file, kind === "js" ? `${text}\nexport {};` : text);
    return file;
  });
  const { status, stderr } = spawnSync("node", ["compatibility/check.js", ...files], {
    encoding: "utf8",
  });
  rmSync(folder, { recursive: true });
  const said = files.map((file) =>
    stderr.split("\n").filter((line) => line.startsWith(`${file}:`)),
  );
  return { status, stderr, said };
}

test("the linter names what an old browser lacks", () => {
  const { status, said } = lint(FAULTY);
  const missed = FAULTY.filter(([, , name], at) => !said[at].some((line) => line.includes(name)));
  assert.deepEqual(missed, []);
  assert.equal(status, 1);
});

test("the linter passes fallbacks, and names of our own", () => {
  const { status, stderr } = lint(SOUND);
  assert.equal(status, 0, stderr);
});

test("the notice is shown to just those browsers that are older than the minimums", () => {
  const boot = readFileSync("pyramid_web/static/site/js/boot.js", "utf8");
  const tested = {
    HTMLDialogElement: "api.HTMLDialogElement",
    ":has(": "css.selectors.has",
    dvh: "css.types.length.viewport_percentage_units_dynamic",
  };
  for (const word of Object.keys(tested)) assert.ok(boot.includes(word), word);
  for (const [browser, version] of Object.entries(OLDEST)) {
    const needed = Object.values(tested).map((feature) => since(feature, browser));
    assert.equal(Math.max(...needed), version, browser);
  }
});
