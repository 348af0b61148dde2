// A face or a sheet, with its guides.

/** @import { Contour, Picture } from "./types.js" */
import { proof } from "./controls.js";
import { element, find, svgElement } from "./dom.js";

const SHARPEN_AFTER_MS = 500;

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
  const shares = corners.map(([x, y]) => `${(100 * x) / width}% ${(100 * y) / height}%`);
  return `polygon(${shares.join()})`;
}

export function newPicture() {
  const image = element("img", "");
  image.loading = "lazy";
  const guides = svgElement(
    "svg",
    "outlines",
    svgElement("path", "cut"),
    svgElement("path", "safe"),
  );
  return element("div", "picture", element("div", "paper", image), guides);
}

/**
 * A close-up is first shown in the gallery's resolution, which is quicker to draw.
 *
 * @param {HTMLImageElement} image
 * @param {string} id
 * @param {boolean} isCloseUp
 */
function load(image, id, isCloseUp) {
  const file = `${id}.png${proof.checked ? "?proof" : ""}`;
  if (image.dataset.file === file) return;
  const delay = image.dataset.file ? SHARPEN_AFTER_MS : 0;
  image.dataset.file = file;
  image.src = `pictures/${file}`;
  if (!isCloseUp) return;
  const sharpen = () => {
    if (image.dataset.file === file) image.src = `zoomed/${file}`;
  };
  image.onload = image.onerror = () => {
    image.onload = image.onerror = null;
    setTimeout(sharpen, delay);
  };
}

/** Asks again for the pictures that failed while the server was away. */
export function reloadFailedPictures() {
  for (const image of document.images) {
    const source = image.getAttribute("src");
    if (source && image.complete && image.naturalWidth === 0) image.src = source;
  }
}

/**
 * @param {HTMLElement} frame
 * @param {Picture} picture
 * @param {{ isCloseUp: boolean, name: string }} setting
 */
export function showPicture(frame, picture, { isCloseUp, name }) {
  frame.style.setProperty("--cut-out", cutOut(picture));
  frame.style.setProperty("--width", `${picture.width}`);
  frame.style.setProperty("--height", `${picture.height}`);
  frame.style.setProperty("--bleed", `${picture.bleed}`);
  const image = find("img", HTMLImageElement, frame);
  load(image, picture.id, isCloseUp);
  image.alt = name;
  const guides = find(".outlines", SVGElement, frame);
  guides.setAttribute("viewBox", `0 0 ${picture.width} ${picture.height}`);
  find(".cut", SVGElement, guides).setAttribute("d", pathData(picture.cut));
  find(".safe", SVGElement, guides).setAttribute("d", pathData(picture.safe));
}
