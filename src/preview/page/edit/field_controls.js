// The control that suits each kind of field.

/** @import { Column } from "../types.js" */
import { button, element } from "../dom.js";
import { offerCompletions } from "./completion.js";
import { choosePicture } from "./pictures.js";

/**
 * One field's inputs. They tell of a new value with an `input` event.
 *
 * @typedef {object} Control
 * @property {HTMLElement[]} parts The first is the one that the field's label names.
 * @property {() => string} read
 * @property {(text: string, implied: string) => void} write
 */

/** The words for yes and no, so that a list keeps its own. */
const YES_AND_NO = [
  ["true", "false"],
  ["TRUE", "FALSE"],
  ["True", "False"],
  ["yes", "no"],
  ["Yes", "No"],
  ["YES", "NO"],
  ["1", "0"],
  ["y", "n"],
  ["Y", "N"],
  ["x", "-"],
  ["X", "-"],
  ["✓", "-"],
];
const COLOUR = /^#[0-9a-f]{6}$/i;

/** @param {string} type */
function input(type) {
  return Object.assign(element("input", ""), { type });
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @returns {Control}
 */
function typed(field) {
  return {
    parts: [field],
    read: () => field.value,
    write(text, implied) {
      if (field.value !== text) field.value = text;
      field.placeholder = implied;
    },
  };
}

function textControl() {
  const area = element("textarea", "");
  area.rows = CSS.supports("field-sizing", "content") ? 1 : 2;
  offerCompletions(area);
  return typed(area);
}

/**
 * @param {Column} column
 * @returns {Control}
 */
function numberControl({ kind, min, max }) {
  const field = input("number");
  Object.assign(field, { step: kind === "integer" ? "1" : "any", min: min ?? "", max: max ?? "" });
  const control = typed(field);
  return {
    ...control,
    write(text, implied) {
      // A number field would show nothing for `2,5`, or for a slip.
      field.type = /^(-?\d+(\.\d+)?)?$/.test(text) ? "number" : "text";
      control.write(text, implied);
    },
  };
}

/**
 * @param {string[]} values Those of all the cards.
 * @returns {Control}
 */
function booleanControl(values) {
  const box = input("checkbox");
  const usedPair = YES_AND_NO.find((pair) => values.some((value) => pair.includes(value)));
  const [yes, no] = usedPair ?? YES_AND_NO[0];
  return {
    parts: [box],
    read: () => (box.checked ? yes : no),
    write(text, implied) {
      box.checked = YES_AND_NO.some(([word]) => word === (text || implied));
    },
  };
}

/**
 * @param {{ choices: string[] }} column
 * @returns {Control}
 */
export function choiceControl({ choices }) {
  const menu = element("select", "");
  return {
    parts: [menu],
    read: () => menu.value,
    write(text, implied) {
      const values = [...new Set([...choices, text])].filter(Boolean);
      const none = new Option(implied && `(${implied})`, "");
      menu.replaceChildren(none, ...values.map((value) => new Option(value, value)));
      menu.value = text;
    },
  };
}

/**
 * @param {Column} column
 * @returns {Control}
 */
function severalChoicesControl({ choices }) {
  const boxes = choices.map((choice) => Object.assign(input("checkbox"), { value: choice }));
  /** @type {string[]} */
  let items = [];
  let separator = ", ";
  /** @type {(item: string, box: HTMLInputElement) => boolean} */
  const isFor = (item, box) => item.toLowerCase() === box.value.toLowerCase();
  return {
    parts: boxes.map((box) => element("label", "", box, ` ${box.value}`)),
    read() {
      const kept = items.filter((item) => boxes.every((box) => box.checked || !isFor(item, box)));
      const added = boxes.filter((box) => box.checked && !items.some((item) => isFor(item, box)));
      return [...kept, ...added.map((box) => box.value)].join(separator);
    },
    write(text, implied) {
      separator = text.match(/[;|\n] ?/)?.[0] ?? ", ";
      items = (text || implied).split(separator[0]).map((item) => item.trim());
      items = items.filter(Boolean);
      for (const box of boxes) box.checked = items.some((item) => isFor(item, box));
    },
  };
}

/** @returns {Control} */
export function colourControl() {
  const field = input("text");
  const well = Object.assign(input("color"), { ariaLabel: "Choose the colour" });
  well.addEventListener("input", () => (field.value = well.value));
  const control = typed(field);
  return {
    ...control,
    parts: [field, well],
    write(text, implied) {
      control.write(text, implied);
      // A canvas spells any colour of CSS in hexadecimal, which is all that the well takes.
      const canvas = new OffscreenCanvas(1, 1).getContext("2d");
      if (canvas) canvas.fillStyle = text || implied;
      if (COLOUR.test(`${canvas?.fillStyle}`)) well.value = `${canvas?.fillStyle}`;
    },
  };
}

/**
 * @param {{ prefix: string, suffix: string }} link
 * @param {(file: File) => void} give
 * @returns {Control}
 */
function artControl({ prefix, suffix }, give) {
  const field = input("text");
  const chooser = button("Choose…", async () => {
    const isOffered = (/** @type {string} */ name) =>
      name.startsWith(prefix) && name.endsWith(suffix);
    const choice = await choosePicture({ isOffered, takesFiles: true });
    if (choice instanceof File) give(choice);
    if (typeof choice !== "string") return;
    field.value = choice.slice(prefix.length, choice.length - suffix.length);
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  });
  return { ...typed(field), parts: [field, chooser] };
}

/**
 * @param {Column} column
 * @param {string[]} values What the cards have in it.
 * @param {(file: File) => void} givePicture
 */
export function controlFor(column, values, givePicture) {
  const { kind, choices, art } = column;
  if (column.lock) return textControl();
  if (choices.length > 0)
    return kind === "list" ? severalChoicesControl(column) : choiceControl(column);
  if (art) return artControl(art, givePicture);
  if (kind === "boolean") return booleanControl(values);
  if (kind === "integer" || kind === "number") return numberControl(column);
  const hasColours = values.some((value) => COLOUR.test(value));
  if (hasColours || /^colou?r$/.test(column.field)) return colourControl();
  return textControl();
}
