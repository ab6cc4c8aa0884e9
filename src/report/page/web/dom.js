// Making and finding elements. Text only ever goes into text nodes, so it is never read as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} address
 * @param {...(Node | string)} children
 */
export function link(address, ...children) {
  const made = element("a", "", ...children);
  made.setAttribute("href", address);
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`body.html has no #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * Text as the terminal shows it, without the indentation that all its lines share.
 * @param {string} text
 */
export function preformatted(text) {
  const lines = text.trimEnd().split("\n");
  const indent = lines.reduce((least, line) => Math.min(least, line.search(/\S|$/)), Infinity);
  return element("pre", "", lines.map((line) => line.slice(indent)).join("\n"));
}

/** @type {WeakMap<Element, Map<number, HTMLElement>>} */
const childrenByKey = new WeakMap();

/**
 * Gives `parent` a child for each key. Those that it has are kept, so that scrolling makes only the
 * elements that come into sight.
 * @param {HTMLElement} parent
 * @param {number[]} keys
 * @param {(key: number) => HTMLElement} make
 */
export function keepChildren(parent, keys, make) {
  const before = childrenByKey.get(parent) ?? new Map();
  const now = new Map(keys.map((key) => [key, before.get(key) ?? make(key)]));
  for (const [key, child] of before) if (!now.has(key)) child.remove();
  let next = parent.firstChild;
  for (const child of now.values()) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
  childrenByKey.set(parent, now);
  return now;
}

/** @param {HTMLElement} parent */
export function dropChildren(parent) {
  childrenByKey.delete(parent);
  parent.replaceChildren();
}
