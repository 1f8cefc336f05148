// Stands in for an adapter's `serve.mjs`, and searches its rules breadth first with no pipe.
// The arguments are a file of boards and the nodes for each. It prints how many positions it expanded.
import { readFileSync } from "node:fs";

/** @typedef {{state: string, outcome: string, move?: string}} Position */
/** @typedef {{start: (params: {board: unknown}) => Position, children: (state: string) => Position[]}} Rules */

export const { edit, stream } = await import(new URL("real-serve.mjs", import.meta.url).href);

/** @type {(rules: Rules, board: unknown, nodes: number) => number} */
function search({ start, children }, board, nodes) {
  const queue = [start({ board }).state];
  /** @type {Map<string | undefined, [string, string | undefined] | null>} */
  const cameFrom = new Map([[queue[0], null]]);
  let expanded = 0;
  for (const state of queue) {
    if (expanded === nodes) break;
    expanded++;
    for (const child of children(state)) {
      if (child.outcome === "won") return expanded;
      if (child.outcome === "playing" && !cameFrom.has(child.state)) {
        cameFrom.set(child.state, [state, child.move]);
        queue.push(child.state);
      }
    }
  }
  return expanded;
}

/** @param {Rules} rules */
export function serve(rules) {
  const [file = "", nodes] = process.argv.slice(2);
  let expanded = 0;
  for (const line of readFileSync(file, "utf8").trim().split("\n")) {
    expanded += search(rules, JSON.parse(line).board, Number(nodes));
  }
  console.log(expanded);
}
