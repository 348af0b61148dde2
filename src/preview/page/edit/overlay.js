// What lies over the zoomed face: its parts to click, and handles to move and resize one.

/** @import { Part, Picture } from "../types.js" */
import { svgElement } from "../dom.js";
import "../lib/interact.js";
import { attempt, notify } from "./notices.js";
import { changePart, inUnits, layout, operationsOn, scaleOf, select, selected } from "./parts.js";
import { Gesture } from "./requests.js";
import { isUpright, snapped, stops } from "./snap.js";

const HANDLE_PX = 9;
const SNAP_PX = 6;
/** How far an arrow key moves a part, alone and with Shift. */
const STEPS_MM = [0.25, 2];
/** @type {Record<string, number[]>} */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** For each handle, the side that it drags across and down: -1 is the start, and 1 the end. */
const HANDLES = [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])).filter(([x, y]) => x || y);

export const overlay = svgElement("svg", "overlay");
const targets = svgElement("g", "");
const handles = HANDLES.map(() => svgElement("rect", "handle"));
const frame = svgElement("rect", "frame");
const selection = svgElement("g", "", frame, ...handles);
const snapLines = svgElement("path", "snap");

/** @type {Picture} */
let picture;
/** @type {{ part: Part, by: number[] } | undefined} */
let drag;
/** @type {{ part: Part, by: number[], gesture: Gesture<number[]> } | undefined} The arrow keys so far. */
let nudge;
let lastTap = [-1, -1];

/**
 * @param {SVGElement} rectangle
 * @param {number[]} box
 */
export function place(rectangle, box) {
  ["x", "y", "width", "height"].forEach((name, at) => rectangle.setAttribute(name, `${box[at]}`));
}

/**
 * A rectangle that covers a part.
 *
 * @param {Part} part
 * @param {string} className
 */
export function coverOf(part, className) {
  const rectangle = svgElement("rect", className);
  rectangle.setAttribute("transform", `matrix(${part.matrix})`);
  place(rectangle, part.bounds);
  return rectangle;
}

export function mmPerPixel() {
  return picture.width / overlay.getBoundingClientRect().width;
}

/**
 * Lays the overlay over a face, with these elements in it.
 *
 * @param {Element} within
 * @param {Picture} face
 * @param {Element[]} children
 */
export function cover(within, face, children) {
  picture = face;
  overlay.setAttribute("viewBox", `0 0 ${face.width} ${face.height}`);
  if (overlay.parentNode !== within) within.append(overlay);
  if (overlay.firstChild !== children[0]) overlay.replaceChildren(...children);
}

/**
 * @param {Part} part
 * @param {number[]} by
 */
function showFrame(part, by) {
  const box = part.bounds.map((number, at) => number + by[at]);
  const size = scaleOf(part).map((scale) => (HANDLE_PX * mmPerPixel()) / scale);
  selection.setAttribute("transform", `matrix(${part.matrix})`);
  frame.classList.toggle("fixed", part.is_in_flow);
  place(frame, box);
  HANDLES.forEach((sides, index) => {
    const corner = sides.map(
      (side, axis) => box[axis] + (box[axis + 2] * (side + 1) - size[axis]) / 2,
    );
    const canDrag = sides.every((side, axis) => side === 0 || part.can_resize[axis]);
    const [x, y] = sides;
    place(handles[index], [...corner, ...size]);
    handles[index].style.display = canDrag ? "" : "none";
    handles[index].style.cursor = `${["n", "", "s"][y + 1]}${["w", "", "e"][x + 1]}-resize`;
  });
}

/**
 * @param {Element} within
 * @param {Picture} face
 */
export function showParts(within, face) {
  cover(within, face, [targets, selection, snapLines]);
  overlay.setAttribute("tabindex", "0");
  overlay.ariaLabel = "The card. Arrow keys move the selected part, and with Alt they resize it.";
  if (drag) return;
  // Small parts lie on top, so that none is out of reach under a large one.
  const area = (/** @type {Part} */ part) =>
    part.bounds[2] * part.bounds[3] * scaleOf(part)[0] ** 2;
  const parts = (layout?.parts ?? []).toSorted((a, b) => area(b) - area(a));
  const covers = parts.map((part) => coverOf(part, "part"));
  for (const [at, rectangle] of covers.entries()) rectangle.dataset.index = `${parts[at].index}`;
  targets.replaceChildren(...covers);
  const part = selected();
  selection.style.display = part ? "" : "none";
  if (part) showFrame(part, [0, 0, 0, 0]);
}

/** @param {{ clientX: number, clientY: number }} point */
function partsAt({ clientX, clientY }) {
  const elements = document.elementsFromPoint(clientX, clientY);
  const covers = elements.filter((element) => element.matches(".part"));
  const indexes = covers.map((rectangle) => Number(rectangle.getAttribute("data-index")));
  return indexes.flatMap((index) => layout?.parts.find((part) => part.index === index) ?? []);
}

/**
 * How far a drag has gone in millimetres, once it has snapped. `sides` are those of its handle.
 *
 * @param {Part} part
 * @param {number[]} wanted
 * @param {number[] | undefined} sides
 */
function snappedStep(part, wanted, sides) {
  const others = (layout?.parts ?? []).filter(
    (other) => other.index !== part.index && isUpright(other),
  );
  const size = [picture.width, picture.height];
  const pulls = wanted.map((distance, axis) => {
    const lines = [0, size[axis] / 2, size[axis], ...others.flatMap((other) => stops(other, axis))];
    const partStops = stops(part, axis);
    if (sides?.[axis] === 0) return { distance: 0 };
    const moving = sides ? [partStops[sides[axis] + 1]] : partStops;
    return snapped(distance, moving, lines, SNAP_PX * mmPerPixel());
  });
  const [x, y] = pulls.map(({ line }) => line);
  const path = [
    x === undefined ? "" : `M${x} 0V${size[1]}`,
    y === undefined ? "" : `M0 ${y}H${size[0]}`,
  ];
  snapLines.setAttribute("d", path.join(""));
  return pulls.map(({ distance }) => distance);
}

/** @param {import("../lib/interact.js").Dragged} event */
function onDrag(event) {
  if (!drag) return;
  const { part } = drag;
  const sides = HANDLES[handles.findIndex((handle) => handle === event.target)];
  const dragged = [event.clientX - event.clientX0, event.clientY - event.clientY0];
  const wanted = dragged.map((pixels) => pixels * mmPerPixel());
  const snaps = isUpright(part) && !event.altKey;
  const step = inUnits(part, snaps ? snappedStep(part, wanted, sides) : wanted);
  if (sides) {
    const least = scaleOf(part).map((scale) => 1 / scale);
    const growth = step.map((length, axis) =>
      Math.max(length * sides[axis], least[axis] - part.bounds[axis + 2]),
    );
    const grown = growth.map((length, axis) => (sides[axis] ? length : 0));
    drag.by = [...grown.map((length, axis) => (sides[axis] < 0 ? -length : 0)), ...grown];
  } else {
    drag.by = [...step, 0, 0];
  }
  showFrame(part, drag.by);
}

interact(".overlay :is(.part, .frame, .handle)")
  .styleCursor(false)
  .draggable({
    listeners: {
      start(event) {
        nudge = undefined;
        const pressed = layout?.parts.find(
          ({ index }) => `${index}` === event.target.dataset.index,
        );
        const part = pressed ?? selected();
        if (part?.is_in_flow)
          notify("Its column or row places this part. Click again to select that.");
        else if (part) drag = { part, by: [0, 0, 0, 0] };
        selection.style.display = "";
        select(part);
      },
      move: onDrag,
      end() {
        snapLines.removeAttribute("d");
        if (drag?.by.some(Boolean)) changePart(drag.part, { kind: "place", by: drag.by });
        drag = undefined;
      },
    },
  })
  // A click on the selected part goes on to the one beneath it.
  .on("tap", (event) => {
    const stack = partsAt(event);
    const current = stack.findIndex(({ index }) => index === selected()?.index);
    const isAgain = Math.hypot(event.clientX - lastTap[0], event.clientY - lastTap[1]) < SNAP_PX;
    lastTap = [event.clientX, event.clientY];
    nudge = undefined;
    select(stack[isAgain ? (current + 1) % stack.length : 0]);
    overlay.focus();
  });

/**
 * Moves a part, or resizes it. The steps up to the next click are undone as one.
 *
 * @param {Part} part
 * @param {number[]} step In millimetres.
 * @param {boolean} isResizing
 */
function nudgeBy(part, step, isResizing) {
  if (nudge?.part.index !== part.index) {
    const gesture = new Gesture([0, 0, 0, 0], async (saved) => {
      const operation = await operationsOn(part);
      return (by) => operation({ kind: "place", by: by.map((length, at) => length - saved[at]) });
    });
    nudge = { part, by: [0, 0, 0, 0], gesture };
  }
  const scale = scaleOf(part);
  const added = isResizing
    ? [0, 0, step[0] / scale[0], step[1] / scale[1]]
    : [...inUnits(part, step), 0, 0];
  const { gesture } = nudge;
  const by = nudge.by.map((length, at) => length + added[at]);
  nudge.by = by;
  attempt(() =>
    gesture.send(by).catch((error) => {
      nudge = undefined;
      throw error;
    }),
  );
}

overlay.addEventListener("blur", () => (nudge = undefined));
overlay.addEventListener("keydown", (event) => {
  const part = selected();
  if (!part || event.target !== overlay || event.ctrlKey || event.metaKey) return;
  const length = STEPS_MM[Number(event.shiftKey)];
  if (event.key in ARROWS) {
    const step = ARROWS[event.key].map((sign) => sign * length);
    nudgeBy(part, step, event.altKey);
  } else if (event.key === "Delete") {
    changePart(part, { kind: "remove" }).then(() => select(undefined));
  } else if (event.key === "Escape") {
    select(undefined);
  } else {
    return;
  }
  event.preventDefault();
});
