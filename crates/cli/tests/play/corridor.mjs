// Walk (@) to the star (*). The pit (^) loses, and `rest` leaves the walker asleep for good.
import { createInterface } from "node:readline";

const node = (state) => ({ state, outcome: !state.includes("*") ? "won" : state.includes("^") ? "playing" : "lost" });

function children(state) {
  const at = state.indexOf("@");
  if (at < 0) return [];
  const walked = (step) => [...state.replace("@", ".")].with(at + step, "@").join("");
  return [
    { move: "west", ...node(walked(-1)) },
    { move: "east", ...node(walked(1)) },
    { move: "rest", ...node(state.replace("@", "z")) },
  ];
}

const methods = {
  hello: () => ({ protocol: 1, methods: ["hello", "start", "expand"] }),
  start: ({ board }) => node(board.row),
  expand: ({ states }) => states.map(children),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method](params) }));
}
