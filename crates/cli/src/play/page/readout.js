// What is written round the board: the figures above it, the game's own words below, and the result.

/** @import { Attempt } from "./attempt.js" */
/** @import { Position } from "./gestures.js" */
/** @import { Rule } from "./server.js" */
import { button, element, figures, stars } from "./dom.js";
import { captionsOf } from "./picture.js";
import { clockTime, counted, goal, spelledOut } from "./words.js";

/** Where to go after a level. @typedef {{label: string, href: string}} Onward */

/** @type {(position: Position, attempt: Attempt, rule: Rule | null, clock: HTMLElement) => HTMLElement} */
export function standing({ score, counters }, { moves, hints }, rule, clock) {
  /** @type {[string, string | Node][]} */
  const shown = [["Moves", String(moves.length)]];
  if (score || rule?.kind === "score") shown.push(["Score", String(score ?? 0)]);
  for (const [name, value] of Object.entries(counters)) {
    // A state's own `moves` may count up as ours does, or down.
    if (name !== "moves") shown.push([spelledOut(name), String(value)]);
    else if (value !== moves.length) shown.push(["Moves left", String(value)]);
  }
  if (rule?.kind === "time") shown.push(["Time", clock]);
  if (hints > 0) shown.push(["Hints", String(hints)]);
  if (rule) shown.push(["3 stars", goal(rule)]);
  return figures("figures", shown);
}

/** The game's lines of words, less what the board or the figures show already. @param {Position} position */
export function captions({ picture, description, counters }) {
  const own = picture.rows.length > 0 ? picture.captions : [];
  const more = captionsOf(description ?? "").filter((line) => !picture.captions.includes(line));
  const isAFigure = (/** @type {string} */ line) =>
    /^\w+: \d+$/.test(line) && Object.hasOwn(counters, line.replace(/:.*/, ""));
  return [...own.filter((line) => !isAFigure(line)), ...more].join("\n");
}

/** @type {(position: Position, attempt: Attempt, earned: number, onward: Onward | null, restart: () => void) => HTMLElement} */
export function result({ outcome, score }, { moves, seconds }, earned, onward, restart) {
  const isWon = outcome === "won";
  const again = button(isWon ? "Play again" : "Try again", restart);
  const next = onward && isWon ? element("a", { class: "button", href: onward.href }, onward.label) : null;
  (next ?? again).classList.add("main");
  const summary = [counted(moves.length, "move"), score ? counted(score, "point") : null, clockTime(seconds)];
  return element(
    "section",
    { class: "result", "aria-label": "Result" },
    element("h2", {}, isWon ? "Solved!" : "Not this time"),
    earned > 0 ? stars(earned) : null,
    element("p", {}, summary.filter(Boolean).join(" · ")),
    element("div", { class: "tools" }, again, next),
  );
}
