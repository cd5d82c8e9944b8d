// Small DOM helpers. The writing ones leave an unchanged value alone, which keeps a move cheap.
import { find } from "../site/js/dom.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {Element} parent
 */
export function append(tag, className, parent) {
  const element = document.createElement(tag);
  element.className = className;
  return parent.appendChild(element);
}

/** @type {Map<string, HTMLElement>} */
const parts = new Map();

/** The element that a template marks with `data-part`. @param {Element} root @param {string} name */
export function part(root, name) {
  const known = parts.get(name);
  if (known && root.contains(known)) return known;
  const found = find(`[data-part="${name}"]`, HTMLElement, root);
  parts.set(name, found);
  return found;
}

/**
 * Run the action that a pressed button names in `data-action`, closing any dialog that it is in.
 * @param {Element} root @param {Record<string, () => void>} actions
 */
export function onActions(root, actions) {
  root.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-action]") : null;
    const action = actions[button?.getAttribute("data-action") ?? ""];
    if (!action || button?.ariaDisabled === "true") return;
    button?.closest("dialog")?.close();
    action();
  });
}

/** Do something that can wait until the next frame is drawn. @param {() => void} work */
export function afterPaint(work) {
  if (document.hidden) setTimeout(work);
  else requestAnimationFrame(() => setTimeout(work));
}

/** What `localStorage` holds under a key; null also where storage is blocked. @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`pyramid.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null forgets it. */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`pyramid.${key}`);
    else localStorage.setItem(`pyramid.${key}`, JSON.stringify(value));
  } catch {
    // Storage is blocked or full. The game plays on, and only forgets more on a reload.
  }
}

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {Element} element @param {string} name
 * @param {string | boolean | null} value True sets an empty attribute; false and null remove it.
 */
export function setAttribute(element, name, value) {
  if (typeof value !== "string") element.toggleAttribute(name, Boolean(value));
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}
