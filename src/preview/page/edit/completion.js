// Offers the game's icons and keywords while a text is typed.

import { element } from "../dom.js";
import { words } from "./words.js";

const MOST_OFFERS = 8;

const list = element("div", "");
list.id = "completions";
list.role = "listbox";

/**
 * What could replace the end of a text, and how long that end is.
 *
 * @param {string} text
 */
function offersFor(text) {
  const [icon] = text.match(/(?<![\p{L}\p{N}]):[\w/-]*$/u) ?? [];
  if (icon) {
    const typed = icon.slice(1).toLowerCase();
    const starting = words.icons.filter((name) => name.startsWith(typed));
    const others = words.icons.filter((name) => name.indexOf(typed) > 0);
    return { length: icon.length, offers: [...starting, ...others].map((name) => `:${name}:`) };
  }
  const [word = ""] = text.match(/(?<![\p{L}:])\p{L}{2,}$/u) ?? [];
  const isOffered = (/** @type {string} */ keyword) =>
    keyword !== word && keyword.toLowerCase().startsWith(word.toLowerCase());
  return { length: word.length, offers: word ? words.keywords.filter(isOffered) : [] };
}

/** @param {HTMLTextAreaElement} area */
export function offerCompletions(area) {
  let chosen = 0;
  const close = () => {
    list.remove();
    area.removeAttribute("aria-activedescendant");
  };
  /** @param {number} index */
  const choose = (index) => {
    chosen = (index + list.children.length) % list.children.length;
    [...list.children].forEach((option, at) => (option.ariaSelected = `${at === chosen}`));
    area.setAttribute("aria-activedescendant", list.children[chosen].id);
  };
  /** @param {string} offer */
  const accept = (offer) => {
    const end = area.selectionStart;
    area.setRangeText(offer, end - offersFor(area.value.slice(0, end)).length, end, "end");
    area.dispatchEvent(new Event("input", { bubbles: true }));
    close();
  };
  /** @type {(offer: string, index: number) => HTMLElement} */
  const option = (offer, index) => {
    const item = element("div", "", offer);
    Object.assign(item, { id: `completion-${index}`, role: "option" });
    // A click would come after the text has lost the focus.
    item.onmousedown = (event) => {
      event.preventDefault();
      accept(offer);
    };
    return item;
  };

  area.ariaAutoComplete = "list";
  area.addEventListener("blur", close);
  area.addEventListener("input", () => {
    const { offers } = offersFor(area.value.slice(0, area.selectionStart));
    if (offers.length === 0) return close();
    list.replaceChildren(...offers.slice(0, MOST_OFFERS).map(option));
    area.after(list);
    choose(0);
  });
  area.addEventListener("keydown", (event) => {
    if (area.nextSibling !== list) return;
    if (event.key === "ArrowDown") choose(chosen + 1);
    else if (event.key === "ArrowUp") choose(chosen - 1);
    else if (event.key === "Enter" || event.key === "Tab")
      accept(list.children[chosen].textContent ?? "");
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
}
