// Finds the syntax that a supported browser cannot run, which would stop a whole bundle.
import { parse } from "acorn";
import { complaint } from "./support.js";

/** @import { Fault, Feature } from "./support.js" */
/** @import { AnyNode } from "acorn" */

/** The oldest browsers run all of this edition but what `lateFeature` names. */
const EDITION = 2022;

/** @param {AnyNode} node @param {AnyNode} [scope] The nearest function or field. @returns {Feature | null} */
function lateFeature(node, scope) {
  if (node.type === "StaticBlock") return "javascript.classes.static.initialization_blocks";
  if (node.type === "AwaitExpression" && !scope) return "javascript.operators.await.top_level";
  // Safari 15 loses sight of the variables that follow a parenthesis there (WebKit bug 236843).
  if (node.type === "ParenthesizedExpression" && scope?.type === "PropertyDefinition") {
    return "javascript.classes.public_class_fields";
  }
  if (node.type === "Literal" && /\(\?<[=!]/.test(node.raw)) {
    return "javascript.regular_expressions.lookbehind_assertion";
  }
  return null;
}

/** @param {AnyNode} node @param {AnyNode} [scope] @returns {Fault[]} */
function faultsIn(node, scope) {
  const feature = lateFeature(node, scope);
  const message = feature && complaint(feature);
  const inner = /Function|PropertyDefinition/.test(node.type) ? node : scope;
  const children = Object.values(node)
    .flat()
    .filter((value) => value?.type);
  return [
    ...(message ? [{ line: node.loc.start.line, message }] : []),
    ...children.flatMap((child) => faultsIn(child, inner)),
  ];
}

/** @param {string} text @param {{ forAnyBrowser?: boolean }} [options] @returns {Fault[]} */
export function syntaxFaults(text, { forAnyBrowser } = {}) {
  const dialect = forAnyBrowser
    ? { ecmaVersion: 5 }
    : { ecmaVersion: EDITION, sourceType: "module" };
  try {
    return faultsIn(parse(text, { ...dialect, locations: true, preserveParens: true }));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [{ line: error.loc.line, message: `is not ES${dialect.ecmaVersion}: ${error.message}` }];
  }
}
