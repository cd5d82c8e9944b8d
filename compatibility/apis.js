// Finds the Web APIs and built-ins that a supported browser lacks. TypeScript's checker says whose
// member a name is, so `form.requestSubmit` is found, and a `take` of our own is not.
import { SyntaxKind as Kind } from "typescript/ast";
import { isHarmless } from "./harmless.js";
import { styleFaults } from "./styles.js";
import { complaint, isKnown, partsOf } from "./support.js";

/** @import { Fault, Feature } from "./support.js" */
/** @import { Node, SourceFile } from "typescript/ast" */
/** @import { Checker, Type } from "typescript/sync" */

const ROOTS = ["api", "javascript.builtins", "javascript.builtins.Intl"];

/** MDN's name for one of TypeScript's interfaces. @param {string} name */
const mdnName = (name) =>
  name
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^IteratorObject$/, "Iterator")
    .replace(/^(Big)?(Int|Uint|Float)\d+(Clamped)?Array$/, "TypedArray");

/** @param {string[]} owners @param {string[]} names @returns {Feature | undefined} */
const memberOf = (owners, names) =>
  owners
    .flatMap((owner) => ROOTS.flatMap((root) => names.map((name) => `${root}.${owner}.${name}`)))
    .find(isKnown);

/** @param {Feature} feature @returns {Feature[]} */
const allPartsOf = (feature) => partsOf(feature).flatMap((part) => [part, ...allPartsOf(part)]);

class Finder {
  /** @type {Fault[]} */
  faults = [];
  #file;
  #checker;

  /** @param {SourceFile} file @param {Checker} checker */
  constructor(file, checker) {
    this.#file = file;
    this.#checker = checker;
  }

  /** @param {Node} node */
  visit(node) {
    if (node.kind === Kind.Identifier) this.#report(node, node.text, this.#featureOf(node));
    if (node.kind === Kind.CallExpression || node.kind === Kind.NewExpression) this.#call(node);
    node.forEachChild((child) => this.visit(child));
  }

  /** @param {Node} name @returns {Feature | undefined} */
  #featureOf(name) {
    const { parent, text } = name;
    const isMember = parent.kind === Kind.PropertyAccessExpression && parent.name === name;
    const isUnpacked =
      parent.parent?.kind === Kind.ObjectBindingPattern &&
      (parent.propertyName ?? parent.name) === name;
    if (isUnpacked) return memberOf(this.#ownersAt(parent.parent), [text]);
    const symbol = this.#checker.getSymbolAtLocation(name);
    if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path))) return;
    const asGlobal = [...ROOTS.slice(0, 2), "api.Window"].map((root) => `${root}.${text}`);
    if (!isMember) return asGlobal.find(isKnown);
    const receiver = parent.expression.getText();
    if (["window", "globalThis", "self"].includes(receiver)) return asGlobal.find(isKnown);
    return (
      memberOf([receiver], [`${text}_static`, text]) ??
      memberOf(
        [...this.#ownersAt(parent.expression), mdnName(symbol.getParent()?.name ?? "")],
        [text],
      )
    );
  }

  /** The interfaces of a value, its own first. @param {Node} node */
  #ownersAt(node) {
    const checker = this.#checker;
    /** @param {Type} type @returns {string[]} */
    const names = (type) => {
      if (type.isUnionType() || type.isIntersectionType()) return type.getTypes().flatMap(names);
      const symbol = checker.getApparentType(type).getSymbol();
      if (!symbol) return [];
      const declared = checker.getDeclaredTypeOfSymbol(symbol);
      const bases = declared.isClassOrInterface() ? checker.getBaseTypes(declared) : [];
      return [mdnName(symbol.name), ...bases.flatMap(names)];
    };
    return names(checker.getTypeAtLocation(node));
  }

  /** Arguments that came later than their function, events, and selectors. @param {Node} call */
  #call(call) {
    const callee = call.expression.name ?? call.expression;
    if (callee.kind !== Kind.Identifier || !call.arguments?.length) return;
    const called = this.#featureOf(callee);
    const parameters = this.#checker.getResolvedSignature(call).getParameters();
    const options = called ? allPartsOf(this.#functionOf(call, called)) : [];
    for (const [index, argument] of call.arguments.entries()) {
      const parameter = parameters[index]?.name ?? "";
      const keys = argument.properties?.map(({ name }) => name?.text ?? "") ?? [];
      for (const name of [parameter, ...keys].filter((each) => /^\w+$/.test(each))) {
        const pattern = new RegExp(`\\.(${name}|(\\w+_)?${name}_(parameter|option))$`);
        this.#report(
          argument,
          name,
          options.find((option) => pattern.test(option)),
        );
      }
      if (argument.kind !== Kind.StringLiteral) continue;
      if (/^selectors?$/.test(parameter)) {
        for (const { message } of styleFaults(argument.text, "selectorList")) {
          this.#add(argument, message);
        }
      } else if (callee.text === "addEventListener") {
        const target = call.expression.expression;
        const owners = target ? this.#ownersAt(target) : ["Window"];
        this.#report(argument, argument.text, memberOf(owners, [`${argument.text}_event`]));
      }
    }
  }

  /** @param {Node} call @param {Feature} called */
  #functionOf(call, called) {
    return call.kind === Kind.NewExpression ? `${called}.${called.split(".").at(-1)}` : called;
  }

  /** @param {Node} node @param {string} name @param {Feature | undefined} feature */
  #report(node, name, feature) {
    if (!feature || isHarmless(feature)) return;
    const message = complaint(feature, { inPart: true });
    if (!message || isTestedFor(node, name)) return;
    // A member of a missing interface is reached only through something that is itself reported.
    const owner = feature.slice(0, feature.lastIndexOf("."));
    const isHidden = isKnown(owner) && complaint(owner, { inPart: true });
    if (!isHidden) this.#add(node, message);
  }

  /** @param {Node} node @param {string} message */
  #add(node, message) {
    const { line } = this.#file.getLineAndCharacterOfPosition(node.getStart());
    this.faults.push({ line: line + 1, message });
  }
}

/** Whether a use is followed by `?.`, or lies in or under a test for it. @param {Node} node @param {string} name */
function isTestedFor(node, name) {
  const use = node.parent.name === node ? node.parent : node;
  // A missing global throws even before `?.`.
  if (use !== node && use.parent.expression === use && use.parent.questionDotToken) return true;
  const test = new RegExp(`"${name}" in |typeof [\\w.]*${name}\\b|\\.${name}\\b(?![(.])`);
  for (let at = use.parent; at; at = at.parent) {
    const condition =
      at.kind === Kind.IfStatement
        ? at.expression
        : (at.condition ??
          (at.operatorToken?.kind === Kind.AmpersandAmpersandToken ? at.left : null));
    if (condition && test.test(condition.getText())) return true;
  }
  return false;
}

/** @param {SourceFile} file @param {Checker} checker @returns {Fault[]} */
export function apiFaults(file, checker) {
  const finder = new Finder(file, checker);
  finder.visit(file);
  return finder.faults;
}
