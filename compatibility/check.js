// `node compatibility/check.js [FILE…]` fails on what a browser in .browserslistrc cannot run.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { API } from "typescript/sync";
import { apiFaults } from "./apis.js";
import { styleFaults } from "./styles.js";
import { syntaxFaults } from "./syntax.js";

/** It tells a browser that is too old so. */
const FOR_ANY_BROWSER = "boot.js";
const NOT_APPS = /^(\.|node_modules$|data$)/;

/** @param {string} folder */
const foldersIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && !NOT_APPS.test(entry.name))
    .map(({ name }) => join(folder, name));

const roots = foldersIn(".")
  .flatMap((app) => [app, ...foldersIn(app)])
  .map((app) => join(app, "static"))
  .filter(existsSync);
const served = () =>
  roots.flatMap((root) => readdirSync(root, { recursive: true }).map((name) => join(root, name)));
const files = process.argv.length > 2 ? process.argv.slice(2) : [...served(), "offline/worker.js"];
const scripts = files.filter((name) => name.endsWith(".js"));
const sheets = files.filter((name) => name.endsWith(".css"));

const typescript = new API();
const program = typescript.createProgram(
  scripts.map((name) => resolve(name)),
  {
    allowJs: true,
    checkJs: true,
    strict: true,
    lib: ["lib.esnext.d.ts", "lib.dom.d.ts", "lib.webworker.d.ts"],
    rootDirs: roots.map((root) => resolve(root)),
  },
);

/** @param {string} name */
function faultsOf(name) {
  const text = readFileSync(name, "utf8");
  if (name.endsWith(".css")) return styleFaults(text);
  return [
    ...syntaxFaults(text, { forAnyBrowser: basename(name) === FOR_ANY_BROWSER }),
    ...apiFaults(program.getSourceFile(resolve(name)), program.getProject().checker),
  ];
}

const faults = [...scripts, ...sheets].flatMap((name) =>
  faultsOf(name).map(({ line, message }) => `${name}:${line}: ${message}`),
);
typescript.close();
for (const fault of new Set(faults)) console.error(fault);
if (faults.length) {
  console.error("See docs/browsers.md for how to give these a fallback.");
  process.exitCode = 1;
} else {
  console.log(`${scripts.length} scripts and ${sheets.length} sheets suit the oldest browsers.`);
}
