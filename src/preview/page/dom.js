// Elements are built from nodes and never from markup, so a card's text stays text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...Node} children
 */
export function svgElement(tag, className, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  made.setAttribute("class", className);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action) {
  const made = element("button", "", label);
  made.type = "button";
  made.onclick = action;
  return made;
}

/**
 * Whether keys that are pressed on this element are its own to read.
 *
 * @param {EventTarget | null} target
 */
export function isTypedInto(target) {
  const fields = "input:not([type=checkbox], [type=range]), textarea, select";
  return target instanceof Element && target.matches(fields);
}

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {ParentNode} within
 * @returns {Kind}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Gives `parent` a child for each item, and keeps the child of a key that it has already. That is
 * what keeps the scroll position, and the old picture in sight until the new one has come.
 *
 * @template Item
 * @param {Element} parent
 * @param {[string, Item][]} items
 * @param {() => HTMLElement} create
 * @param {(child: HTMLElement, item: Item) => void} update
 */
export function reconcile(parent, items, create, update) {
  const keys = new Set(items.map(([key]) => key));
  const kept = new Map();
  for (const child of [...parent.children]) {
    const key = child.getAttribute("data-key") ?? "";
    if (keys.has(key)) kept.set(key, child);
    else child.remove();
  }
  let next = parent.firstElementChild;
  for (const [key, item] of items) {
    const child = kept.get(key) ?? create();
    if (child.dataset.key !== key) child.dataset.key = key;
    update(child, item);
    if (child === next) next = next?.nextElementSibling ?? null;
    else parent.insertBefore(child, next);
  }
}

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Whether `content` differs from what this element was last asked about.
 *
 * @param {Element} own
 * @param {unknown} content
 */
export function isNewTo(own, content) {
  const json = JSON.stringify(content);
  const isNew = shown.get(own) !== json;
  shown.set(own, json);
  return isNew;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
