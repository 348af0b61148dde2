// The charts of `deckpress stats`.

/** @import { Figures, Game } from "./types.js" */
import { element, find, isNewTo } from "./dom.js";

/** @param {Figures["charts"][number]} own */
function chart({ title, bars }) {
  const most = Math.max(1, ...bars.map(([, copies]) => copies));
  const rows = bars.map(([label, copies]) => {
    const bar = element("div", "bar");
    bar.style.width = `${(100 * copies) / most}%`;
    const cells = [
      element("th", "", label),
      element("td", "", `${copies}`),
      element("td", "", bar),
    ];
    return element("tr", "", ...cells);
  });
  return element("article", "", element("h3", "", title), element("table", "bars", ...rows));
}

/** @param {Figures["tables"][number]} own */
function twoWay([title, cells]) {
  const rows = cells.map((row, down) => {
    const own = row.map((text, across) => element(down && across ? "td" : "th", "", text));
    return element("tr", "", ...own);
  });
  return element("article", "wide", element("h3", "", title), element("table", "", ...rows));
}

/** @param {Game} game */
export function showStats({ stats }) {
  const tab = find("#stats-tab", HTMLElement);
  if (!isNewTo(tab, stats)) return;
  const sections = stats.map(({ title, charts, tables }) => {
    const shelf = element("div", "shelf", ...charts.map(chart), ...tables.map(twoWay));
    return element("section", "", element("h2", "", title), shelf);
  });
  tab.replaceChildren(...sections);
}
