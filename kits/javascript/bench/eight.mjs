// The game of bench/kits.py. Given a board, it searches that by itself.
import { serve } from "../levelwright-kit.mjs";

/** @type {Record<string, number>} */
const STEPS = { up: -3, down: 3, left: -1, right: 1 };
const MOVES = Object.keys(STEPS);

/** @type {(state: string, move: string) => string | null} */
function apply(state, move) {
  const gap = state.indexOf(".");
  const tile = gap + (STEPS[move] ?? 0);
  if (tile < 0 || tile > 8 || (Math.floor(tile / 3) !== Math.floor(gap / 3) && tile % 3 !== gap % 3)) return null;
  const [low, high] = [Math.min(gap, tile), Math.max(gap, tile)];
  return state.slice(0, low) + state[high] + state.slice(low + 1, high) + state[low] + state.slice(high + 1);
}

/** @param {string} state */
const outcome = (state) => (state === "12345678." ? "won" : "playing");

/** @param {string} board */
function search(board) {
  const cameFrom = new Map([[board, ["", ""]]]);
  for (const state of cameFrom.keys()) {
    if (outcome(state) === "won") break;
    for (const move of MOVES) {
      const after = apply(state, move);
      if (after !== null && !cameFrom.has(after)) cameFrom.set(after, [state, move]);
    }
  }
  return cameFrom.size;
}

if (process.argv[2]) console.log(search(process.argv[2]));
else serve({ start: String, moves: () => MOVES, apply, outcome });
