// Sokoban: the keeper (@) pushes each box ($) onto a goal (.), between walls (#). On a goal they are + and *.
// A board is {"rows": ["#####", "#@$.#", ...]}. A state is its rows joined by "/", and a move is u, d, l or r.
// These are the rules alone. They give the search no hint, and do not even know that a box in a corner is stuck.
import { createInterface } from "node:readline";
import { create, mutate } from "./rooms.mjs";

/** @typedef {{rows: string[]}} Board */

const MOVES = ["u", "d", "l", "r"];
/** What a cell becomes when the keeper, or a box, comes onto it. @type {Record<string, string>} */
const WITH_KEEPER = { " ": "@", ".": "+", $: "@", "*": "+" };
/** @type {Record<string, string>} */
const WITH_BOX = { " ": "$", ".": "*" };

/** @type {(state: string, at: number, cell: string) => string} */
const put = (state, at, cell) => state.slice(0, at) + cell + state.slice(at + 1);

/** The state after a move, or null if it is blocked. @type {(state: string, move: string) => string | null} */
function walk(state, move) {
  const row = state.indexOf("/") + 1 || state.length;
  const step = [-row, row, -1, 1][MOVES.indexOf(move)] ?? 0;
  const at = state.search(/[@+]/);
  const ahead = state.charAt(at + step);
  const keeper = WITH_KEEPER[ahead];
  if (!keeper) return null;
  const after = put(put(state, at, state[at] === "+" ? "." : " "), at + step, keeper);
  if (ahead !== "$" && ahead !== "*") return after;
  const box = WITH_BOX[state.charAt(at + 2 * step)];
  return box ? put(after, at + 2 * step, box) : null;
}

/** @param {string} state */
const outcome = (state) => (state.includes("$") ? "playing" : "won");

/** @param {string} state */
function children(state) {
  const nodes = [];
  for (const move of MOVES) {
    const after = walk(state, move);
    if (after) nodes.push({ move, state: after, outcome: outcome(after) });
  }
  return nodes;
}

/** @param {Board} board */
function firstState({ rows }) {
  const width = Math.max(...rows.map((row) => row.length));
  const state = rows.map((row) => row.padEnd(width)).join("/");
  const count = (/** @type {RegExp} */ cells) => rows.join("").match(cells)?.length ?? 0;
  if (count(/[^ #@+$*.]/g) > 0) throw new Error("a row may hold only spaces and # @ + $ * .");
  if (count(/[@+]/g) !== 1) throw new Error("a level needs exactly one keeper");
  if (count(/[$*]/g) !== count(/[.+*]/g)) throw new Error("a level needs as many goals as boxes");
  return state;
}

/** @type {Record<string, (params: any) => unknown>} */
const methods = {
  hello: () => ({ protocol: 1, methods: Object.keys(methods) }),

  /** @param {{board: Board}} params */
  start({ board }) {
    const state = firstState(board);
    return { state, outcome: outcome(state) };
  },

  /** @param {{states: string[]}} params */
  expand: ({ states }) => states.map(children),

  /** @param {{board: Board, moves: string[]}} params */
  describe({ board, moves }) {
    let state = firstState(board);
    for (const move of moves) state = walk(state, move) ?? state;
    return state.replaceAll("/", "\n");
  },

  /** @param {{board: Board, moves: string[]}} params */
  measure({ board, moves }) {
    const boxes = (/** @type {string} */ state) => state.replace(/[^$*]/g, " ");
    let [state, pushes] = [firstState(board), 0];
    for (const move of moves) {
      const after = walk(state, move) ?? state;
      if (boxes(after) !== boxes(state)) pushes++;
      state = after;
    }
    return { pushes };
  },

  create,
  mutate,

  /** @param {{state: string}} params */
  boardAt: ({ state }) => ({ rows: state.split("/") }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) }));
  } catch (error) {
    console.log(JSON.stringify({ jsonrpc: "2.0", id, error: { code: 1, message: String(error) } }));
  }
}
