// Finds the CSS that a supported browser would drop.
import { parse, walk } from "css-tree";
import { isHarmless } from "./harmless.js";
import { complaint, isKnown, OLDEST, partsOf, since } from "./support.js";

/** @import { Fault, Feature, Versions } from "./support.js" */
/** @import { CssNode, Declaration } from "css-tree" */

const PREFIX = /^-(webkit|moz)-/;
const FUNCTION_GROUPS = ["css.types", ...partsOf("css.types")];
const UNIT_FAMILIES = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];
/** MDN lists some keywords only under a longhand. */
const LONGHANDS = {
  "place-content": ["align-content"],
  "place-items": ["align-items"],
  "place-self": ["align-self"],
  grid: ["grid-template-rows"],
  "grid-template": ["grid-template-rows"],
};

/**
 * What one node may be in MDN's data.
 * @param {CssNode} node
 * @param {{ declaration?: Declaration, rule?: CssNode, function?: CssNode }} within
 * @returns {Feature[]}
 */
function featuresOf(node, within) {
  const property = within.declaration?.property;
  switch (node.type) {
    case "Declaration":
      return [`css.properties.${node.property}`];
    case "Identifier":
      if (within.function) return [];
      return [property, ...(LONGHANDS[property] ?? [])].map(
        (name) => `css.properties.${name}.${node.name}`,
      );
    case "Operator":
      return property === "content" && node.value === "/" && !within.function
        ? ["css.properties.content.alt_text"]
        : [];
    case "Function":
      return FUNCTION_GROUPS.map((group) => `${group}.${node.name}`)
        .filter(isKnown)
        .slice(0, 1)
        .flatMap((feature) =>
          node.children.first?.name === "from" ? [feature, `${feature}.relative_syntax`] : feature,
        );
    case "Dimension": {
      const family = UNIT_FAMILIES.find(([pattern]) => pattern.test(node.unit))?.[1];
      return [`css.types.length.${family ?? node.unit}`, `css.types.resolution.${node.unit}`];
    }
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return PREFIX.test(node.name) ? [] : [`css.selectors.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Rule":
      return within.rule ? ["css.selectors.nesting"] : [];
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(within.rule ? ["css.selectors.nesting"] : [])];
    case "Feature":
      return node.kind === "media" ? [`css.at-rules.media.${node.name}`] : [];
    case "FeatureRange":
      return node.kind === "media" ? ["css.at-rules.media.range_syntax"] : [];
    default:
      return [];
  }
}

/** The oldest browsers that enter an `@supports` block. @param {CssNode} rule @param {Versions} oldest */
function admittedBy({ prelude }, oldest) {
  const admitted = { ...oldest };
  let isPlain = true;
  walk(prelude, function (node) {
    if (!this.declaration && ["not", "or"].includes(node.name)) isPlain = false;
    for (const feature of featuresOf(node, this).filter(isKnown)) {
      for (const browser of Object.keys(admitted)) {
        admitted[browser] = Math.max(admitted[browser], since(feature, browser, { inPart: true }));
      }
    }
  });
  return isPlain ? admitted : oldest;
}

/**
 * A browser that cannot parse a value keeps the one before it. With `var()` it finds out too late.
 * @param {Declaration} declaration @param {Declaration[]} siblings
 */
function hasFallback(declaration, siblings) {
  let isLate = declaration.property.startsWith("--");
  walk(declaration, (node) => {
    isLate ||= node.type === "Function" && node.name === "var";
  });
  const first = siblings.find(({ property }) => property === declaration.property);
  return !isLate && first !== declaration;
}

/** @param {string} text @param {"stylesheet" | "selectorList"} [context] @returns {Fault[]} */
export function styleFaults(text, context = "stylesheet") {
  const faults = [];
  const oldest = [OLDEST];
  const tree = parse(text, { context, positions: true, parseCustomProperty: true });
  walk(tree, {
    enter(node) {
      if (this.atrule?.name === "supports" && this.atrulePrelude) return;
      const siblings = this.block?.children.toArray() ?? [];
      const isValue = node.type !== "Declaration" && this.declaration;
      if (isValue && hasFallback(this.declaration, siblings)) return;
      const line = node.loc?.start.line;
      if (node.type === "Raw" && node.value.trim()) {
        // Such as a nested rule with no `&`.
        faults.push({ line, message: `cannot be checked: ${node.value.split("\n")[0]}` });
      }
      const property = (node.type === "Declaration" ? node : this.declaration)?.property ?? "";
      if (PREFIX.test(property)) return;
      const hasTwin = siblings.some((sibling) => sibling.property === `-webkit-${property}`);
      const prefix = hasTwin ? "-webkit-" : undefined;
      for (const feature of featuresOf(node, this).filter(isKnown)) {
        if (isHarmless(feature)) continue;
        const message = complaint(feature, { prefix }, oldest.at(-1));
        if (message) faults.push({ line, message });
      }
      if (isSupports(node)) oldest.push(admittedBy(node, oldest.at(-1)));
    },
    leave(node) {
      if (isSupports(node)) oldest.pop();
    },
  });
  return faults;
}

/** @param {CssNode} node */
const isSupports = (node) => node.type === "Atrule" && node.name === "supports";
