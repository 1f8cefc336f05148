// The Levelwright rules kit for Node.js 20 or later: give your rules to `serve`, and it speaks the protocol.
// It has no dependencies. MIT OR Apache-2.0.
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";

/** @typedef {"playing" | "won" | "lost"} Outcome */

/**
 * A game. Boards are JSON. So are states, unless you give `stateToJson` and `stateFromJson`.
 * @template Board, State
 * @template [Tuning=any]
 * @typedef {object} Rules
 * @property {(board: Board) => State} start The first position. Throw to refuse a malformed board.
 * @property {(state: State) => Iterable<string>} moves The moves to try, each as one line of text.
 * @property {(state: State, move: string) => State | null} apply A new state, or null if the move cannot be played.
 * @property {(state: State) => Outcome} outcome
 * @property {(state: State) => number} [score] A whole number.
 * @property {(state: State) => unknown} [key] The state less a move counter.
 * @property {(state: State) => number} [minMoves] A win takes at least so many more moves. Proofs trust it.
 * @property {(state: State) => unknown} [symmetryKey] Equal where only like pieces are swapped. Proofs trust it.
 * @property {(state: State) => number} [distance] Lower looks closer to a win.
 * @property {(state: State) => string | string[]} [view] Rows of characters, for the guide and the play page.
 * @property {(state: State) => string} [describe] Text for goldens and reports. The default is `view`.
 * @property {(rng: Rng, tuning: Tuning, difficulty: number) => Board | null} [create] A board, or null to skip.
 * @property {(board: Board, rng: Rng, tuning: Tuning) => Board | null} [mutate] A slightly different board.
 * @property {(board: Board, state: State) => Board | null} [boardAt] The board that starts at this position.
 * @property {(board: Board) => string} [canonical] Equal for boards that are the same puzzle.
 * @property {(board: Board) => unknown} [identity] The board less what is not the puzzle.
 * @property {(board: Board) => string[] | null} [solve] A winning line from your own solver.
 * @property {(board: Board, moves: string[]) => Record<string, number>} [measure] Whole numbers about a winning line.
 * @property {(text: string) => Board} [parse] The board of one level of a text file.
 * @property {(board: Board) => {name: string, board: Board}[]} [simpler] The board less one piece each.
 * @property {(state: State) => unknown} [stateToJson]
 * @property {(json: any) => State} [stateFromJson]
 */

const HINTS = /** @type {const} */ (["minMoves", "symmetryKey", "distance", "view"]);

/** Levelwright's seeded stream, sfc32, which gives the same draws in every kit and in Rust. */
export class Rng {
  #words;

  /** @param {number} seed */
  constructor(seed) {
    this.#words = Uint32Array.from([1, 2, 3, 4], (k) => {
      let word = (seed + Math.imul(k, 0x9e3779b9)) | 0;
      word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
      word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
      return word ^ (word >>> 16);
    });
    for (let round = 0; round < 12; round++) this.next();
  }

  /** The next 32 bits. */
  next() {
    const [a = 0, b = 0, c = 0, d = 0] = this.#words;
    const output = (a + b + d) >>> 0;
    this.#words.set([b ^ (b >>> 9), c * 9, ((c << 21) | (c >>> 11)) + output, d + 1]);
    return output;
  }

  /** A whole number from 0 to `n` - 1, with no bias. @param {number} n */
  below(n) {
    if (!Number.isInteger(n) || n < 1 || n >= 2 ** 32) throw new RangeError(`cannot draw a number below ${n}`);
    for (;;) {
      const output = this.next();
      if (output - (output % n) <= 2 ** 32 - n) return output % n;
    }
  }

  /** @template T @param {ArrayLike<T>} items */
  pick(items) {
    return /** @type {T} */ (items[this.below(items.length)]);
  }

  /** Shuffles in place, and returns the same list. @template T @param {T[]} items */
  shuffle(items) {
    for (let at = items.length - 1; at > 0; at--) {
      const other = this.below(at + 1);
      [items[at], items[other]] = /** @type {[T, T]} */ ([items[other], items[at]]);
    }
    return items;
  }
}

/**
 * Answers Levelwright until its input ends. From here on, what the rules print goes to standard error.
 * @template Board, State, Tuning
 * @param {Rules<Board, State, Tuning>} rules
 */
export async function serve(rules) {
  const send = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const methods = methodsOf(rules);
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    try {
      const answer = methods[method];
      if (!answer) throw new Error(`the rules have no \`${method}\``);
      send(`${JSON.stringify({ jsonrpc: "2.0", id, result: answer(params) ?? null })}\n`);
    } catch (error) {
      send(`${JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32000, message: report(error) } })}\n`);
    }
  }
}

/**
 * @template Board, State, Tuning
 * @param {Rules<Board, State, Tuning>} rules
 */
function methodsOf(rules) {
  for (const name of /** @type {const} */ (["start", "moves", "apply", "outcome"])) {
    if (typeof rules[name] !== "function") throw new TypeError(`the rules need a function \`${name}\``);
  }
  const toJson = rules.stateToJson?.bind(rules) ?? ((/** @type {State} */ state) => state);
  const fromJson = rules.stateFromJson?.bind(rules) ?? ((/** @type {State} */ json) => json);
  /** @param {State} state */
  function view(state) {
    const rows = rules.view?.(state);
    return Array.isArray(rows) ? rows.join("\n") : rows;
  }
  const describe = rules.describe ?? (rules.view && view);

  /** @type {(state: State, move?: string) => Record<string, unknown>} */
  const node = (state, move) => ({
    move,
    state: toJson(state),
    outcome: rules.outcome(state),
    score: rules.score?.(state),
    key: rules.key?.(state),
    minMoves: rules.minMoves?.(state),
    symmetryKey: rules.symmetryKey?.(state),
    distance: rules.distance?.(state),
    view: view(state),
  });

  /** @param {State} state */
  function children(state) {
    const before = typeof state === "object" ? JSON.stringify(toJson(state)) : undefined;
    const nodes = [];
    for (const move of rules.moves(state)) {
      const after = rules.apply(state, move);
      if (after === undefined) throw new Error("`apply` returned nothing; return the new state, or null");
      if (after !== null) nodes.push(node(after, move));
    }
    if (before !== undefined && before !== JSON.stringify(toJson(state))) {
      throw new Error("the rules changed the state that they were given; in `apply`, change a copy");
    }
    return nodes;
  }

  /** A position and those one move on, as text in a fixed order. @param {State} state */
  function prospects(state) {
    const next = rules.outcome(state) === "playing" ? children(state) : [];
    const texts = [node(state), ...next].map((it) => JSON.stringify([it.move, it.state, it.outcome, it.score]));
    return texts.sort().join();
  }

  /** Search sees only what JSON keeps, so a state that plays otherwise after a round trip would get a false par.
   * @param {State} state */
  function checkRoundTrip(state) {
    const copy = fromJson(JSON.parse(JSON.stringify(toJson(state))));
    if (!rules.stateFromJson && isDeepStrictEqual(state, copy)) return;
    if (prospects(state) === prospects(copy)) return;
    throw new Error(
      "the state loses something through JSON, and then plays differently; " +
        "keep every field in `stateToJson` and `stateFromJson`, and write sets in sorted order",
    );
  }

  /** @type {(board: Board, moves: string[], check?: (state: State) => void) => {state: State, illegalAt?: number}} */
  function play(board, moves, check) {
    let state = rules.start(board);
    check?.(state);
    for (const [at, move] of moves.entries()) {
      const isListed = rules.outcome(state) === "playing" && [...rules.moves(state)].includes(move);
      const after = isListed ? rules.apply(state, move) : null;
      if (after === null) return { state, illegalAt: at };
      state = after;
      check?.(state);
    }
    return { state };
  }

  /** @type {Record<string, ((params: any) => unknown) | undefined>} */
  const methods = {
    hello: () => ({
      protocol: 1,
      methods: Object.keys(methods).filter((name) => methods[name]),
      fields: HINTS.filter((hint) => rules[hint]),
    }),
    start({ board }) {
      const first = node(rules.start(board));
      JSON.stringify(first, refuseWhatJsonLoses);
      return first;
    },
    expand: ({ states }) => states.map((/** @type {any} */ json) => children(fromJson(json))),
    replay({ board, moves }) {
      const { state, illegalAt } = play(board, moves, checkRoundTrip);
      return { outcome: rules.outcome(state), score: rules.score?.(state), illegalAt };
    },
    describe: describe && (({ board, moves }) => describe.call(rules, play(board, moves).state)),
    create: rules.create && (({ seed, tuning, difficulty }) => rules.create?.(new Rng(seed), tuning, difficulty)),
    mutate: rules.mutate && (({ board, seed, tuning }) => rules.mutate?.(board, new Rng(seed), tuning)),
    boardAt: rules.boardAt && (({ board, state }) => rules.boardAt?.(board, fromJson(state))),
    canonical: rules.canonical && (({ board }) => rules.canonical?.(board)),
    identity: rules.identity && (({ board }) => rules.identity?.(board)),
    solve:
      rules.solve &&
      (({ board }) => {
        const moves = rules.solve?.(board);
        return moves && { moves };
      }),
    measure: rules.measure && (({ board, moves }) => rules.measure?.(board, moves)),
    parse: rules.parse && (({ text }) => rules.parse?.(text)),
    simpler: rules.simpler && (({ board }) => rules.simpler?.(board)),
  };
  return methods;
}

/** @type {(key: string, value: unknown) => unknown} */
function refuseWhatJsonLoses(_key, value) {
  const kind = typeof value === "object" ? value?.constructor : undefined;
  if (kind === undefined || kind === Object || kind === Array) return value;
  throw new Error(
    `JSON loses a ${kind.name}; use arrays and plain objects, or give \`stateToJson\` and \`stateFromJson\``,
  );
}

/** A message that starts with the rules' own line, and ends with what called that. @param {unknown} error */
function report(error) {
  const stack = (error instanceof Error && error.stack?.split("\n")) || [];
  const frames = stack.filter((line) => !/[( ]node:|levelwright-kit/.test(line));
  const places = frames.flatMap((line) => line.match(/^\s+at .*[\\/](.+:\d+):\d+\)?$/)?.[1] ?? []);
  const callers = places.slice(1, 5).map((place) => `\ncalled from ${place}`);
  return places.length > 0 ? `${places[0]}: ${error}${callers.join("")}` : String(error);
}
