// Water sort: pour the top colour of one tube into another, until each tube is empty or full of one colour.
// A board is {"tubes": ["abab", "baba", "", ""]}, each from the bottom up. A state is its tubes joined by "/", and the
// move "1>3" pours the first tube into the third. Each argument, such as `minMoves`, switches on the hint of that name.
import { createInterface } from "node:readline";

/** @typedef {{tubes: string[]}} Board */

const DEPTH = 4;
const SPARE_TUBES = 2;
const COLOURS = "abcdefghijkl";

/** How many units of one colour lie on top. @param {string} tube */
function topRun(tube) {
  let run = 0;
  while (run < tube.length && tube[tube.length - 1 - run] === tube[tube.length - 1]) run++;
  return run;
}

/** The tubes after a pour, or null if it is not allowed. @type {(tubes: string[], from: number, to: number) => string[] | null} */
function pour(tubes, from, to) {
  const [source, target] = [tubes[from], tubes[to]];
  if (from === to || !source || target === undefined || target.length === DEPTH) return null;
  if (target && target.at(-1) !== source.at(-1)) return null;
  const units = Math.min(topRun(source), DEPTH - target.length);
  const after = [...tubes];
  after[from] = source.slice(0, -units);
  after[to] = target + source.slice(-units);
  return after;
}

/**
 * A win has one run of each colour, on the bottom of a tube. A pour can join two runs, or give a colour its first
 * bottom, but not both. So this is never too high.
 * @param {string[]} tubes
 */
function minMoves(tubes) {
  const bottoms = new Set();
  let runs = 0;
  for (const tube of tubes) {
    if (tube) bottoms.add(tube[0]);
    for (let at = 0; at < tube.length; at++) {
      if (tube[at] !== tube[at - 1]) runs++;
    }
  }
  return runs - bottoms.size;
}

/** @type {Record<string, (tubes: string[]) => string | number>} */
const HINTS = {
  minMoves,
  // The order of the tubes makes no difference to what can be done.
  symmetryKey: (tubes) => [...tubes].sort().join("/"),
  // Only a guess: few runs look good, and so does room to pour.
  distance: (tubes) => 2 * minMoves(tubes) - tubes.filter((tube) => !tube).length,
  // Rows of one length, so that the guide sees free room.
  view: (tubes) => tubes.map((tube) => tube.padEnd(DEPTH, ".")).join("/"),
};

const hints = process.argv.slice(2).map((name) => {
  const hint = HINTS[name];
  if (!hint) throw new Error(`${name} is no hint; choose from ${Object.keys(HINTS).join(", ")}`);
  return { name, hint };
});

/** @type {(tubes: string[], move?: string) => object} */
function node(tubes, move) {
  const isWon = tubes.every((tube) => !tube || topRun(tube) === DEPTH);
  /** @type {Record<string, unknown>} */
  const fields = { move, state: tubes.join("/"), outcome: isWon ? "won" : "playing" };
  for (const { name, hint } of hints) fields[name] = hint(tubes);
  return fields;
}

/** @param {string} state */
function children(state) {
  const tubes = state.split("/");
  const nodes = [];
  for (let from = 0; from < tubes.length; from++) {
    for (let to = 0; to < tubes.length; to++) {
      const after = pour(tubes, from, to);
      if (after) nodes.push(node(after, `${from + 1}>${to + 1}`));
    }
  }
  return nodes;
}

/** @param {Board} board */
function tubesOf({ tubes }) {
  if (!Array.isArray(tubes) || !tubes.every((tube) => /^[a-z]*$/.test(tube) && tube.length <= DEPTH)) {
    throw new Error(`\`tubes\` must be a list of texts, each of at most ${DEPTH} small letters`);
  }
  const units = tubes.join("");
  for (const colour of new Set(units)) {
    if (units.split(colour).length - 1 !== DEPTH) throw new Error(`the colour ${colour} must have ${DEPTH} units`);
  }
  return tubes;
}

/** @type {Record<string, (params: any) => unknown>} */
const methods = {
  hello: () => ({ protocol: 1, methods: Object.keys(methods), fields: hints.map(({ name }) => name) }),

  /** @param {{board: Board}} params */
  start: ({ board }) => node(tubesOf(board)),

  /** @param {{states: string[]}} params */
  expand: ({ states }) => states.map(children),

  /** @param {{seed: number, tuning: {colours: number}}} params */
  create({ seed, tuning: { colours } }) {
    if (!(colours >= 2 && colours <= COLOURS.length)) throw new Error(`\`colours\` must be 2 to ${COLOURS.length}`);
    // Math.random takes no seed, so this is a small linear congruential stream.
    let word = seed;
    const units = /** @type {string[]} */ ([]);
    for (const unit of COLOURS.slice(0, colours).repeat(DEPTH)) {
      word = (Math.imul(word, 1664525) + 1013904223) >>> 0;
      units.splice((word >>> 16) % (units.length + 1), 0, unit);
    }
    const tubeAt = (/** @type {number} */ index) => units.slice(index * DEPTH, (index + 1) * DEPTH).join("");
    return { tubes: Array.from({ length: colours + SPARE_TUBES }, (_, index) => tubeAt(index)) };
  },

  /** @param {{board: Board}} params */
  canonical: ({ board }) => [...tubesOf(board)].sort().join("/"),

  /** The tubes standing side by side. @param {{board: Board, moves: string[]}} params */
  describe({ board, moves }) {
    let { tubes } = board;
    for (const move of moves) {
      const [from = 0, to = 0] = move.split(">").map(Number);
      tubes = pour(tubes, from - 1, to - 1) ?? tubes;
    }
    const rowAt = (/** @type {number} */ height) => tubes.map((tube) => tube[height] ?? ".").join("");
    return Array.from({ length: DEPTH }, (_, row) => rowAt(DEPTH - 1 - row)).join("\n");
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  try {
    console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) }));
  } catch (error) {
    console.log(JSON.stringify({ jsonrpc: "2.0", id, error: { code: 1, message: String(error) } }));
  }
}
