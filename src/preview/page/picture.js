// A face or a sheet, with its guides.

/** @import { Contour, Picture } from "./types.js" */
import { element, find } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** @param {Contour[]} contours */
function pathData(contours) {
  return contours.map((corners) => `M${corners.join("L")}Z`).join("");
}

/**
 * The cut as a CSS shape. That is one line, so it returns to its start after each contour.
 *
 * @param {Picture} picture
 */
function cutOut({ cut, width, height }) {
  const corners = cut.flatMap((contour) => [...contour, contour[0], cut[0][0]]);
  const shares = corners.map(
    ([x, y]) => `${(100 * x) / width}% ${(100 * y) / height}%`,
  );
  return `polygon(${shares.join()})`;
}

export function newPicture() {
  const image = element("img", "");
  image.loading = "lazy";
  const guides = document.createElementNS(SVG, "svg");
  for (const name of ["cut", "safe"]) {
    guides
      .appendChild(document.createElementNS(SVG, "path"))
      .classList.add(name);
  }
  return element("div", "picture", element("div", "paper", image), guides);
}

/**
 * @param {HTMLElement} frame
 * @param {Picture} picture
 * @param {{ folder: "pictures" | "zoomed", name: string }} setting
 */
export function showPicture(frame, picture, { folder, name }) {
  frame.style.setProperty("--cut-out", cutOut(picture));
  frame.style.setProperty("--width", `${picture.width}`);
  frame.style.setProperty("--height", `${picture.height}`);
  frame.style.setProperty("--bleed", `${picture.bleed}`);
  const image = find("img", HTMLImageElement, frame);
  const source = `${folder}/${picture.id}.png${find("#proof", HTMLInputElement).checked ? "?proof" : ""}`;
  if (image.getAttribute("src") !== source) image.src = source;
  image.alt = name;
  const guides = find("svg", SVGElement, frame);
  guides.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
  find(".cut", SVGElement, guides).setAttribute("d", pathData(picture.cut));
  find(".safe", SVGElement, guides).setAttribute("d", pathData(picture.safe));
}
