// Draws a dragged edge to the edges and middles near it, or else to a grid.

/** @import { Part } from "../types.js" */
import { boxInMm } from "./parts.js";

const GRID_MM = 0.5;

/** @param {Part} part */
export function isUpright({ matrix: [a, b, c, d] }) {
  return a > 0 && d > 0 && Math.abs(b) + Math.abs(c) < 1e-6;
}

/**
 * Where a part starts, has its middle and ends along an axis, in millimetres.
 *
 * @param {Part} part
 * @param {number} axis 0 is across, and 1 is down.
 */
export function stops(part, axis) {
  const box = boxInMm(part);
  return [0, 0.5, 1].map((share) => box[axis] + box[axis + 2] * share);
}

/**
 * The distance nearest to `wanted` that brings one of the moving stops onto a line, and that line.
 *
 * @param {number} wanted
 * @param {number[]} moving
 * @param {number[]} lines
 * @param {number} reach
 * @returns {{ distance: number, line?: number }}
 */
export function snapped(wanted, moving, lines, reach) {
  const pulls = lines.flatMap((line) => moving.map((stop) => ({ distance: line - stop, line })));
  const miss = (/** @type {{ distance: number }} */ pull) => Math.abs(pull.distance - wanted);
  const [nearest] = pulls.filter((pull) => miss(pull) <= reach).sort((a, b) => miss(a) - miss(b));
  return nearest ?? { distance: Math.round(wanted / GRID_MM) * GRID_MM };
}
