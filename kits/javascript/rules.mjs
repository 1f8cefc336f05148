// Ice: the skater (@) slides until a rock (#) or the edge stops it, and must pass over every gem (*).
// A board is {"rows": ["@.*", ...]}. A state is its rows joined by "/", and a move is a direction.
import { serve } from "./levelwright-kit.mjs";

/** @typedef {{rows: string[]}} Board */
/** @typedef {{side: number, rocks: number, gems: number}} Tuning */

const MOVES = ["up", "down", "left", "right"];

/** A quarter turn. @type {(rows: string[]) => string[]} */
const turned = (rows) => [...(rows[0] ?? "")].map((_, column) => rows.reduce((line, row) => row[column] + line, ""));

/** @type {import("./levelwright-kit.mjs").Rules<Board, string, Tuning>} */
const ice = {
  start: (board) => board.rows.join("/"),

  moves: () => MOVES,

  apply(state, move) {
    const row = state.indexOf("/") + 1;
    const step = [-row, row, -1, 1][MOVES.indexOf(move)] ?? 0;
    const cells = [...state];
    for (let at = state.indexOf("@"); cells[at + step] === "." || cells[at + step] === "*"; at += step) {
      [cells[at], cells[at + step]] = [".", "@"];
    }
    const after = cells.join("");
    return after === state ? null : after;
  },

  outcome: (state) => (state.includes("*") ? "playing" : "won"),

  // The rest is optional. `Rules` in levelwright-kit.mjs lists all that you can add.

  create(rng, { side, rocks, gems }) {
    const cells = rng.shuffle([...`@${"#".repeat(rocks)}${"*".repeat(gems)}`.padEnd(side * side, ".")]).join("");
    return { rows: Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side)) };
  },

  /** The least of the board's turns and mirrors. */
  canonical(board) {
    const forms = [];
    for (let rows = board.rows; forms.length < 8; rows = turned(rows)) {
      forms.push(rows.join("/"), [...rows].reverse().join("/"));
    }
    return forms.sort()[0] ?? "";
  },

  describe: (state) => state.replaceAll("/", "\n"),
};

serve(ice);
