// The panel beside a face's layout: which part is selected, its measures and styles, and new parts.

/** @import { CardList, Part, PartContent } from "../types.js" */
/** @import { Control } from "./field_controls.js" */
import { button, element, find, isNewTo } from "../dom.js";
import { choiceControl, colourControl } from "./field_controls.js";
import { attempt } from "./notices.js";
import { overlay } from "./overlay.js";
import * as parts from "./parts.js";
import { choosePicture } from "./pictures.js";
import { change } from "./requests.js";
import { words } from "./words.js";

const POINTS_PER_MM = 72 / 25.4;
/** @type {Record<string, string>} */
const KINDS = {
  text: "Text",
  image: "Picture",
  g: "Column or row",
  rect: "Rectangle",
  circle: "Circle",
};
/** The attributes that give a part its place and its size. */
const PLACE = /^(data-box|data-column|data-row|c?[xy]|width|height|r[xy]?|d|points|transform)$/;

const panel = find("#part", HTMLElement);
const partMenu = find("#parts", HTMLSelectElement);
const newPartMenu = find("#new-part", HTMLSelectElement);

/**
 * One line of the panel. `show` fills it in for the selected part as that is now.
 *
 * @typedef {{ row: HTMLElement, show: (part: Part) => void }} Line
 */
/** @type {Line[]} */
let lines = [];

/** @param {number} number */
const rounded = (number) => `${Math.round(number * 100) / 100}`;

/**
 * @param {string} label
 * @param {HTMLElement[]} inputs
 * @param {(part: Part) => void} onChange
 */
function labelled(label, inputs, onChange) {
  const row = element(
    "label",
    "",
    element("span", "", label),
    element("div", "control", ...inputs),
  );
  inputs[0].ariaLabel = label;
  row.onchange = () => {
    const part = parts.selected();
    if (part) onChange(part);
  };
  return row;
}

/**
 * The line for a part's left, top, width or height.
 *
 * @param {string} label
 * @param {number} at The measure's index in a box.
 * @returns {Line}
 */
function measure(label, at) {
  const input = Object.assign(element("input", ""), { type: "number", step: "any" });
  const axis = at % 2;
  const row = labelled(`${label}, mm`, [input], () => {
    const wanted = input.valueAsNumber;
    const index = parts.selected()?.index;
    const operation = async () => {
      const layout = await parts.latestLayout();
      const part = layout?.parts.find((candidate) => candidate.index === index);
      if (!part) throw new Error("This part is no longer there.");
      const step = [0, 0].with(axis, wanted - parts.boxInMm(part)[at]);
      const grown = step.map((length) => length / parts.scaleOf(part)[axis]);
      const by = at < 2 ? [...parts.inUnits(part, step), 0, 0] : [0, 0, ...grown];
      return (await parts.operationsOn(part))({ kind: "place", by });
    };
    if (Number.isFinite(wanted)) attempt(() => change(operation));
  });
  /** @param {Part} part */
  const show = (part) => {
    input.disabled = at < 2 ? part.is_in_flow : !part.can_resize[axis];
    if (isNewTo(input, parts.boxInMm(part)[at])) input.value = rounded(parts.boxInMm(part)[at]);
  };
  return { row, show };
}

/**
 * The line for one of a part's styles. A value that Tera works out is shown as the template has it,
 * and cannot be changed.
 *
 * @param {string} label
 * @param {string} property
 * @param {Control} control
 * @returns {Line}
 */
function style(label, property, control) {
  const source = Object.assign(element("input", ""), {
    readOnly: true,
    ariaLabel: `${label}, from Tera`,
  });
  const isSize = property === "font-size";
  const pointsPerUnit = (/** @type {Part} */ part) => parts.scaleOf(part)[1] * POINTS_PER_MM;
  const row = labelled(label, [...control.parts, source], (part) => {
    const typed = control.read();
    const value = isSize ? rounded(Number(typed) / pointsPerUnit(part)) : typed;
    if (typed) parts.changePart(part, { kind: "style", property, value });
  });
  /** @param {Part} part */
  const show = (part) => {
    const fromTera = part.from_tera[property];
    const size = `${Math.round(part.font_size * pointsPerUnit(part) * 10) / 10}`;
    const value = isSize ? size : (part.styles[property] ?? "");
    Object.assign(source, { hidden: !fromTera, value: fromTera ?? "", title: fromTera ?? "" });
    for (const input of control.parts) input.hidden = Boolean(fromTera);
    if (isNewTo(row, value)) control.write(value, "");
  };
  return { row, show };
}

/** @returns {Control} */
function sizeControl() {
  const input = Object.assign(element("input", ""), { type: "number", min: "1", step: "any" });
  return { parts: [input], read: () => input.value, write: (text) => (input.value = text) };
}

/** @returns {Line} */
function origin() {
  const row = element("div", "note");
  /** @param {Part} part */
  const show = ({ place, is_in_flow, from_tera }) => {
    const computed = Object.entries(from_tera).filter(([name]) => PLACE.test(name));
    const sentences = [
      `Written at ${place}.`,
      is_in_flow ? "Its column or row places it." : "",
      ...computed.map(([name, text]) => `From Tera: ${name}="${text}"`),
    ];
    row.replaceChildren(...sentences.map((sentence) => element("p", "", sentence)));
  };
  return { row, show };
}

/** @param {Part} part */
function linesFor({ name }) {
  const menu = (/** @type {string[]} */ choices) => choiceControl({ choices });
  const settings = ["Left", "Top", "Width", "Height"].map(measure);
  if (name === "text" || name === "g") {
    settings.push(
      style("Font", "font-family", menu(words.fonts)),
      style("Size, pt", "font-size", sizeControl()),
      style("Weight", "font-weight", menu(["normal", "bold"])),
      style("Slant", "font-style", menu(["normal", "italic"])),
      style("Align", "text-anchor", menu(["start", "middle", "end"])),
      style("Align down", "data-valign", menu(["top", "middle", "bottom"])),
    );
  }
  if (name !== "image") settings.push(style("Colour", "fill", colourControl()));
  if (!["image", "text", "g"].includes(name))
    settings.push(style("Outline", "stroke", colourControl()));
  const remove = button("Remove this part", async () => {
    const part = parts.selected();
    if (part) await parts.changePart(part, { kind: "remove" });
    parts.select(undefined);
  });
  return [...settings, origin(), { row: element("div", "actions", remove), show() {} }];
}

/** @param {Part} part */
function labelOf(part) {
  const [left, top, width, height] = parts.boxInMm(part).map(Math.round);
  return `${KINDS[part.name] ?? "Shape"} ${part.words || `${width} × ${height} at ${left}, ${top}`}`;
}

/** @param {PartContent} content */
function addPart(content) {
  return attempt(async () => {
    await change(() => ({ kind: "new_part", face: parts.face, content }));
    parts.select((await parts.latestLayout())?.parts.at(-1));
    overlay.focus();
  });
}

/** @param {CardList} list */
function showNewParts({ columns }) {
  const fields = columns.filter(({ field }) => field !== "copies");
  const names = fields.map(({ field }) => field);
  if (!isNewTo(newPartMenu, names)) return;
  /** @type {(label: string, content: object) => HTMLOptionElement} */
  const option = (label, content) => new Option(label, JSON.stringify(content));
  const pictures = fields.filter(({ field, art }) => art || /art|image|picture/.test(field));
  newPartMenu.replaceChildren(
    new Option("Choose…", ""),
    ...fields.map(({ field }) => option(`Text box for ${field}`, { kind: "text", field })),
    ...pictures.map(({ field }) => option(`Picture from ${field}`, { kind: "art", field })),
    option("Picture on every card…", { kind: "picture" }),
    option("Rectangle", { kind: "rectangle" }),
  );
}

/** @param {CardList} list */
export function showInspector(list) {
  const { layout } = parts;
  const ejection = layout?.is_built_in
    ? " is built in. The first change copies it into templates/."
    : "";
  const name = layout?.template.replace("<built-in>/", "");
  find("#template-note", HTMLElement).textContent = layout
    ? name + ejection
    : "Mend the template's error first.";
  showNewParts(list);

  const labels = (layout?.parts ?? []).map((part) => [labelOf(part), `${part.index}`]);
  if (isNewTo(partMenu, labels)) {
    const options = labels.map(([label, index]) => new Option(label, index)).reverse();
    partMenu.replaceChildren(new Option("Click one on the card", ""), ...options);
  }
  const part = parts.selected();
  partMenu.value = `${part?.index ?? ""}`;
  if (isNewTo(panel, [part?.index, part?.name, words.fonts])) {
    lines = part ? linesFor(part) : [];
    panel.replaceChildren(...lines.map(({ row }) => row));
  }
  if (part) for (const line of lines) line.show(part);
}

partMenu.oninput = () =>
  parts.select(parts.layout?.parts.find(({ index }) => `${index}` === partMenu.value));
find("#add-part", HTMLElement).onclick = async () => {
  if (!newPartMenu.value) return newPartMenu.focus();
  const content = JSON.parse(newPartMenu.value);
  if (content.kind !== "picture") return addPart(content);
  const name = await choosePicture({ isOffered: () => true, takesFiles: false });
  if (typeof name === "string") addPart({ kind: "picture", name });
};
