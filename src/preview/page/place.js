// Keeps the reader's place: across tabs, searches and a reload of the page.

import { currentTab, gameMenu, inputs, search } from "./controls.js";
import { openZoom, zoomedKey } from "./zoom.js";

const STORED = "deckpress-place";

/** @type {Record<string, number>} Where each view was scrolled to. */
let scrolled = {};
let view = "";

function currentView() {
  return JSON.stringify([gameMenu.value, currentTab(), search.value.trim()]);
}

/**
 * Calls `show`. If that shows another view, it goes to where that one was left.
 *
 * @param {() => void} show
 */
export function keepingPlace(show) {
  if (view) scrolled[view] = scrollY;
  show();
  if (view !== currentView()) scrollTo(0, scrolled[currentView()] ?? 0);
  view = currentView();
}

function store() {
  if (!view) return;
  scrolled[view] = scrollY;
  const controls = inputs.map(({ value, checked }) => ({ value, checked }));
  const place = { scrolled, controls, game: gameMenu.value, zoomed: zoomedKey() };
  sessionStorage.setItem(STORED, JSON.stringify(place));
}

/**
 * Shows the first build as the page was before it was reloaded.
 *
 * @param {() => void} show
 */
export function restorePlace(show) {
  const place = JSON.parse(sessionStorage.getItem(STORED) ?? "null");
  if (place) {
    scrolled = place.scrolled;
    inputs.forEach((input, index) => Object.assign(input, place.controls[index]));
    gameMenu.value = place.game;
    gameMenu.selectedIndex = Math.max(gameMenu.selectedIndex, 0);
  }
  show();
  if (place?.zoomed) openZoom(place.zoomed);
}

// The browser would scroll before there is anything to scroll to.
history.scrollRestoration = "manual";
addEventListener("pagehide", store);
