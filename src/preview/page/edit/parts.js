// The parts of the face that is being changed, and the one that is selected.

/** @import { Face, Layout, Operation, Part, PartChange } from "../types.js" */
import { ask, change } from "./requests.js";
import { attempt } from "./notices.js";

/** Tells of a `change` to `layout`, or to which part is selected. */
export const partNews = new EventTarget();
/** @type {Face} */
export let face = { card: "", side: 0 };
/** @type {Layout | undefined} There is none while the template has an error. */
export let layout;
let selectedIndex = -1;
/** The request for the latest layout. */
let arriving = Promise.resolve();

export function selected() {
  return layout?.parts.find(({ index }) => index === selectedIndex);
}

/** @param {Part | undefined} part */
export function select(part) {
  selectedIndex = part?.index ?? -1;
  partNews.dispatchEvent(new Event("change"));
}

/** @param {Face} wanted */
export function loadLayout(wanted) {
  face = wanted;
  const request = ask({ ask: "layout", face })
    .catch(() => undefined)
    .then((answer) => {
      if (request !== arriving) return;
      layout = answer;
      partNews.dispatchEvent(new Event("change"));
    });
  arriving = request;
}

/** Waits until `layout` is that of the latest build. */
export async function latestLayout() {
  let awaited;
  // A newer request may start while one is awaited.
  while (awaited !== arriving) {
    awaited = arriving;
    await awaited;
  }
  return layout;
}

/**
 * Gives the operation for any change to a part, as earlier changes have left its tag.
 *
 * @param {Part} part
 * @returns {Promise<(change: PartChange) => Operation>}
 */
export async function operationsOn({ index, name, stamp }) {
  const latest = await latestLayout();
  const now = latest?.parts.find((part) => part.index === index && part.name === name);
  const seen = { face, part: { index, stamp: now?.stamp ?? stamp } };
  return (change) => ({ kind: "part", ...seen, change });
}

/**
 * @param {Part} part
 * @param {PartChange} wanted
 */
export function changePart(part, wanted) {
  return attempt(() => change(async () => (await operationsOn(part))(wanted)));
}

/**
 * How many millimetres one of a part's units is, across and down.
 *
 * @param {Part} part
 */
export function scaleOf({ matrix: [a, b, c, d] }) {
  return [Math.hypot(a, b), Math.hypot(c, d)];
}

/**
 * A part's left, top, width and height in millimetres. A turned one is measured along its own sides.
 *
 * @param {Part} part
 */
export function boxInMm(part) {
  const [x, y, width, height] = part.bounds;
  const matrix = new DOMMatrix(part.matrix);
  const corners = [x, x + width].flatMap((x) =>
    [y, y + height].map((y) => matrix.transformPoint({ x, y })),
  );
  const left = Math.min(...corners.map((corner) => corner.x));
  const top = Math.min(...corners.map((corner) => corner.y));
  const [across, down] = scaleOf(part);
  return [left, top, width * across, height * down];
}

/**
 * A step on the piece, in a part's own units.
 *
 * @param {Part} part
 * @param {number[]} step In millimetres.
 */
export function inUnits({ matrix }, [x, y]) {
  const turned = new DOMMatrix([...matrix.slice(0, 4), 0, 0]).inverse().transformPoint({ x, y });
  return [turned.x, turned.y];
}
