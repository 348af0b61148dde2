// Drags a card's picture within its frame, which sets the point that the crop is centred on.

/** @import { Part, Picture } from "../types.js" */
import "../lib/interact.js";
import { ARROWS, cover, coverOf, mmPerPixel, overlay, place } from "./overlay.js";
import { changePart, inUnits, layout } from "./parts.js";

const STEP_MM = 2;

/** @type {{ part: Part, outline: SVGElement, step: number[] } | undefined} */
let drag;

/**
 * Whether a part shows a card's own picture, and not all of it.
 *
 * @param {Part} part
 */
function isCropped({ picture, bounds, from_tera }) {
  const SLACK = 1.005;
  return Boolean(
    picture && from_tera.href && [2, 3].some((at) => picture[at] > bounds[at] * SLACK),
  );
}

/**
 * Where all of the picture lies after a step in millimetres. It always fills its frame.
 *
 * @param {Part} part
 * @param {number[]} step
 */
function movedPicture(part, step) {
  const { bounds } = part;
  const whole = part.picture ?? bounds;
  const corner = inUnits(part, step).map((length, axis) => {
    const spare = bounds[axis + 2] - whole[axis + 2];
    const wanted = whole[axis] + length;
    return spare < 0 ? Math.min(Math.max(wanted, bounds[axis] + spare), bounds[axis]) : whole[axis];
  });
  return [...corner, whole[2], whole[3]];
}

/**
 * @param {Part} part
 * @param {number[]} step
 */
function movePicture(part, step) {
  const whole = movedPicture(part, step);
  const { bounds } = part;
  const at = [0, 1].map(
    (axis) => (bounds[axis] + bounds[axis + 2] / 2 - whole[axis]) / whole[axis + 2],
  );
  changePart(part, { kind: "focus", at });
}

/** @param {EventTarget | null} target */
function partOf(target) {
  const index = target instanceof SVGElement ? target.dataset.index : undefined;
  return layout?.parts.find((part) => `${part.index}` === index);
}

/**
 * Lays a rectangle to drag over each cropped picture of a face. Tells whether there is any.
 *
 * @param {Element} within
 * @param {Picture} face
 */
export function showPictures(within, face) {
  const parts = (layout?.parts ?? []).filter(isCropped);
  if (drag) return true;
  const focused = partOf(document.activeElement);
  const covers = parts.map((part) => {
    const rectangle = coverOf(part, "art");
    rectangle.dataset.index = `${part.index}`;
    rectangle.setAttribute("tabindex", "0");
    rectangle.ariaLabel = "The picture. Arrow keys move it within its frame.";
    return rectangle;
  });
  overlay.removeAttribute("tabindex");
  overlay.ariaLabel = null;
  cover(within, face, covers);
  covers[parts.findIndex((part) => part === focused)]?.focus();
  return parts.length > 0;
}

interact(".overlay .art")
  .styleCursor(false)
  .draggable({
    listeners: {
      start({ target }) {
        const part = partOf(target);
        drag = part && { part, outline: overlay.appendChild(coverOf(part, "whole")), step: [0, 0] };
      },
      move({ clientX, clientY, clientX0, clientY0 }) {
        if (!drag) return;
        drag.step = [clientX - clientX0, clientY - clientY0].map((pixels) => pixels * mmPerPixel());
        place(drag.outline, movedPicture(drag.part, drag.step));
      },
      end() {
        drag?.outline.remove();
        if (drag) movePicture(drag.part, drag.step);
        drag = undefined;
      },
    },
  });

overlay.addEventListener("keydown", (event) => {
  const part = partOf(event.target);
  if (!part || !(event.key in ARROWS)) return;
  event.preventDefault();
  const step = ARROWS[event.key].map((sign) => sign * STEP_MM);
  movePicture(part, step);
});
