// Calls to `levelwright play`, and the shapes of its answers.

/** @typedef {{Rows: string} | {Json: string}} View */
/** @typedef {{name: string, after: View | null}} Choice */
/**
 * @typedef {object} Scene
 * @property {View} view
 * @property {string | null} description
 * @property {Record<string, number>} counters
 * @property {"playing" | "won" | "lost"} outcome
 * @property {number | null} score
 * @property {Choice[]} choices
 */
/**
 * @typedef {{kind: "par", par: number} | {kind: "moves", three: number, two: number}
 *   | {kind: "score", thresholds: [number, number, number]} | {kind: "time", seconds: number}} Rule
 */
/** @typedef {"kept" | "dropped"} Pile */
/**
 * @typedef {object} Card
 * @property {string} place
 * @property {string} id
 * @property {string | null} title
 * @property {string | null} author
 * @property {Rule | null} rule
 * @property {number} stars
 * @property {boolean} isOpen
 * @property {Pile | null} [pile]
 */
/** @typedef {{kind: "pack" | "dailies" | "sift", name: string, starsMissing?: number, keptIn?: string, levels: Card[]}} Shelf */
/** @typedef {Record<"colour" | "emoji" | "picture" | "name", string | null>} Tile */
/** @typedef {{shelves: Shelf[], stars: number, tiles: Record<string, Tile>}} Shelves */
/** @typedef {{verdict: "winnable", line: string[]} | {verdict: "lost" | "unknown", undo: number | null}} Advice */
/** @typedef {{par?: string, bestScore?: number, unique?: boolean, rating?: number, grade?: string}} Claims */
/** @typedef {{measures?: Record<string, number>, minimal?: boolean, bot?: Record<"winRate" | "runs", number>}} Facts */
/** @typedef {{line: string[], flaw: string | null, difficulty?: number, claims?: Claims | null, facts?: Facts | null}} Notes */
/** @typedef {{stars: number | null, isLogged: boolean}} Rating */
/**
 * @typedef {object} Answers
 * @property {{games: string[], isDesigner: boolean}} games
 * @property {{revision: number, isMaking?: boolean, isUnwritten?: boolean, problem?: string | null}} status
 * @property {Shelves} shelves
 * @property {Scene} scene
 * @property {Advice} advice
 * @property {Rating} attempt
 * @property {Notes} notes
 * @property {Record<string, number>} measures
 * @property {object} sift
 */

export class Refusal extends Error {
  /** @param {string} message @param {number} status 0 when nobody answered. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Error ? error.message : String(error));

/**
 * @template {keyof Answers} Call
 * @param {Call} call
 * @param {object} request
 * @returns {Promise<Answers[Call]>}
 */
export async function ask(call, request = {}) {
  const body = JSON.stringify(request);
  // An attempt must arrive even if the page is closing, and browsers allow that only for a small request.
  const keepalive = call === "attempt" && body.length < 20_000;
  const options = { method: "POST", headers: { "content-type": "application/json" }, body, keepalive };
  const response = await fetch(`api/${call}`, options).catch(() => {
    throw new Refusal("There is no answer. Is `levelwright play` still running?", 0);
  });
  if (!response.ok) throw new Refusal(await response.text(), response.status);
  return response.json();
}
