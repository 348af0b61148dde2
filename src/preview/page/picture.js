// A face or a sheet, with its guides.

/** @import { Game, Picture } from "./types.js" */
import { element, find } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const ROUND_CORNERS = 90;
const HEX = [
  [0.5, 0],
  [1, 0.25],
  [1, 0.75],
  [0.5, 1],
  [0, 0.75],
  [0, 0.25],
];
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** Each shape's corners, as parts of its width and height. */
const CORNERS = {
  square: SQUARE,
  sheet: SQUARE,
  hex: HEX,
  "hex-flat": HEX.map(([x, y]) => [y, x]),
  circle: Array.from({ length: ROUND_CORNERS }, (_, step) => {
    const angle = (2 * Math.PI * step) / ROUND_CORNERS;
    return [0.5 + Math.cos(angle) / 2, 0.5 + Math.sin(angle) / 2];
  }),
};

/**
 * The outline that lies `inset` inside the cut.
 *
 * @param {Picture} picture
 * @param {number} inset
 */
function outline({ shape, width, height }, inset) {
  const toPoint = 2 / Math.sqrt(3);
  const across = shape === "hex-flat" ? inset * toPoint : inset;
  const down = shape === "hex" ? inset * toPoint : inset;
  return CORNERS[shape]
    .map(([x, y]) => `${across + x * (width - 2 * across)},${down + y * (height - 2 * down)}`)
    .join(" ");
}

export function newPicture() {
  const image = element("img", "");
  image.loading = "lazy";
  const guides = document.createElementNS(SVG, "svg");
  for (const name of ["cut", "safe"]) {
    guides.appendChild(document.createElementNS(SVG, "polygon")).classList.add(name);
  }
  return element("div", "picture", element("div", "paper", image), guides);
}

/**
 * @param {HTMLElement} frame
 * @param {Picture} picture
 * @param {{ game: Game, folder: "pictures" | "zoomed", name: string }} setting
 */
export function showPicture(frame, picture, { game, folder, name }) {
  const isSheet = picture.shape === "sheet";
  frame.dataset.shape = picture.shape;
  frame.style.setProperty("--width", `${picture.width}`);
  frame.style.setProperty("--height", `${picture.height}`);
  frame.style.setProperty("--bleed", `${isSheet ? 0 : game.bleed}`);
  const image = find("img", HTMLImageElement, frame);
  const source = `${folder}/${picture.id}.png`;
  if (image.getAttribute("src") !== source) image.src = source;
  image.alt = name;
  const guides = find("svg", SVGElement, frame);
  guides.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
  find(".cut", SVGElement, guides).setAttribute("points", outline(picture, 0));
  find(".safe", SVGElement, guides).setAttribute("points", outline(picture, game.safe_distance));
}
