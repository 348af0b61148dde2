// Diagnostics, beside a card and in the panel that lists them all.

/** @import { Diagnostic, Game } from "./types.js" */
import { counted, element, find, isNewTo } from "./dom.js";

/** @param {Diagnostic} found */
export function briefProblem(found) {
  return element("p", `problem ${found.severity}`, found.message);
}

/** @param {Diagnostic} found */
export function fullProblem({ severity, code, message, place, line, notes }) {
  const whole = element("div", `problem ${severity}`);
  whole.append(element("p", "", element("b", "", `${severity}[${code}] `), message));
  if (place) whole.append(element("pre", "", element("b", "", place), "  ", line ?? ""));
  whole.append(...notes.map((note) => element("p", "note", note)));
  return whole;
}

/** @param {Game} game */
export function problemsByPiece({ diagnostics, advice }) {
  /** @type {Map<string, Diagnostic[]>} */
  const byPiece = new Map();
  for (const found of [...diagnostics, ...advice]) {
    for (const key of found.pieces) byPiece.set(key, [...(byPiece.get(key) ?? []), found]);
  }
  return byPiece;
}

/** @param {Game} game */
export function tally({ diagnostics }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  const parts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  const level = errors ? "error" : warnings ? "warning" : "fine";
  return { level, words: parts.filter(Boolean).join(" and ") };
}

/**
 * @param {Game} game
 * @param {(key: string) => void} reveal Scrolls to a piece.
 */
export function showProblems(game, reveal) {
  const panel = find("#problems", HTMLDetailsElement);
  const isStale = game.is_stale || game.pieces.some((piece) => piece.is_stale);
  if (!isNewTo(panel, [game.diagnostics, game.advice, isStale])) return;
  const { level, words } = tally(game);
  if (level === "error" && panel.className !== level) panel.open = true;
  // Advice alone does not open the panel over the cards.
  if (level === "fine" && panel.className !== "advice") panel.open = false;
  if (level === "warning" && panel.className === "advice") panel.open = true;
  panel.hidden = level === "fine" && game.advice.length === 0;
  panel.className = level === "fine" ? "advice" : level;
  const sentences = [
    words,
    isStale && "The last good pictures are shown",
    game.advice.length > 0 && `${counted(game.advice.length, "thing")} to look at`,
  ];
  find("summary", HTMLElement, panel).textContent = sentences.filter(Boolean).join(". ");
  const problems = [...game.diagnostics, ...game.advice].map((found) => {
    const problem = fullProblem(found);
    if (found.pieces.length > 0) {
      const button = element("button", "", "Show");
      button.onclick = () => reveal(found.pieces[0]);
      problem.prepend(button);
    }
    return problem;
  });
  find("#problem-list", HTMLElement).replaceChildren(...problems);
}
