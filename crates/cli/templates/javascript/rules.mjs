// Ice: the skater (@) slides until a rock (#) or the edge stops it, and must pass over every gem (*).
// A board is {"rows": ["@.*", ...]}. A state is its rows joined by "/", and a move is a direction.
import { createInterface } from "node:readline";

/** @typedef {{rows: string[]}} Board */
/** @typedef {{side: number, rocks: number, gems: number}} Tuning */

const MOVES = ["up", "down", "left", "right"];

/** @type {(state: string, move: string) => string} */
function slide(state, move) {
  const row = state.indexOf("/") + 1;
  const step = [-row, row, -1, 1][MOVES.indexOf(move)] ?? 0;
  const cells = [...state];
  for (let at = state.indexOf("@"); cells[at + step] === "." || cells[at + step] === "*"; at += step) {
    [cells[at], cells[at + step]] = [".", "@"];
  }
  return cells.join("");
}

/** @param {string} state */
const node = (state) => ({ state, outcome: state.includes("*") ? "playing" : "won" });

/** @param {string} state */
const children = (state) =>
  MOVES.map((move) => ({ move, ...node(slide(state, move)) })).filter((child) => child.state !== state);

/** A quarter turn. @type {(rows: string[]) => string[]} */
const turned = (rows) => [...(rows[0] ?? "")].map((_, column) => rows.reduce((line, row) => row[column] + line, ""));

/** @type {Record<string, (params: any) => unknown>} */
const methods = {
  hello: () => ({ protocol: 1, methods: Object.keys(methods) }),

  /** @param {{board: Board}} params */
  start: ({ board }) => node(board.rows.join("/")),

  /** @param {{states: string[]}} params */
  expand: ({ states }) => states.map(children),

  /** @param {{seed: number, tuning: Tuning}} params */
  create({ seed, tuning: { side, rocks, gems } }) {
    // Math.random takes no seed, so this is a small linear congruential stream.
    let word = seed;
    const cells = /** @type {string[]} */ ([]);
    for (const cell of `@${"#".repeat(rocks)}${"*".repeat(gems)}`.padEnd(side * side, ".")) {
      word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
      cells.splice((word >>> 16) % (cells.length + 1), 0, cell);
    }
    const text = cells.join("");
    return { rows: Array.from({ length: side }, (_, row) => text.slice(row * side, (row + 1) * side)) };
  },

  /** The least of the board's turns and mirrors. @param {{board: Board}} params */
  canonical({ board }) {
    const forms = [];
    for (let rows = board.rows; forms.length < 8; rows = turned(rows)) {
      forms.push(rows.join("/"), [...rows].reverse().join("/"));
    }
    return forms.sort()[0];
  },

  /** @param {{board: Board, moves: string[]}} params */
  describe: ({ board, moves }) => moves.reduce(slide, board.rows.join("/")).replaceAll("/", "\n"),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) }));
}
