// Lets Node import modules of several apps, which name each other by their served addresses.
import { existsSync, readdirSync } from "node:fs";

const ROOT = new URL("../../", import.meta.url);
const FOLDERS = readdirSync(ROOT).map((app) => new URL(`${app}/static/`, ROOT));

/** A hook for `module.register`. */
export function resolve(specifier, context, next) {
  const address = specifier.startsWith(".") ? new URL(specifier, context.parentURL).href : "";
  const served = address.slice(ROOT.href.length).split("/static/")[1];
  const found = served && FOLDERS.map((folder) => new URL(served, folder)).find(existsSync);
  return next(found ? found.href : specifier, context);
}
