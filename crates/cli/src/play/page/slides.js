// Finds the piece that a move such as `red right` slides, from the cells that it changes. The piece may be drawn with
// any character, even one that other pieces share.

/** @import { Cell, Pointing, Sample } from "./readings.js" */
import { isATurn, STEPS } from "./names.js";
import { cellAt, cellsOf, columnOf, isEmpty, rowOf, stepBetween, textAt } from "./readings.js";

/** @typedef {{text: string, from: Cell[], to: Cell[], isWhole: boolean, isNamed: boolean}} Slide */

/** Too little to be believed alone: the piece left the board, or is drawn differently where it lands. */
const DOUBTFUL = 0.5;

/** @type {(sample: Sample) => Slide | null} */
function slideOf({ name, before, after, changed }) {
  const words = name.words.filter((word) => /^\p{L}{2,}$/u.test(word));
  if (!name.way || !after || words.length === 0 || name.numbers.length > 1 || isATurn(name)) return null;
  const [down, across] = STEPS[name.way];
  const ahead = cellAt(down, across);
  const along = (/** @type {Cell} */ cell) => rowOf(cell) * down + columnOf(cell) * across;
  const ordered = [...changed].sort((one, other) => along(one) - along(other));
  // Whatever else changes is pushed or covered, and so lies ahead of the piece.
  const [rear] = ordered;
  if (rear === undefined || isEmpty(textAt(before, rear))) return null;
  const text = textAt(before, rear);
  const cells = new Set(ordered.filter((cell) => textAt(before, cell) === text));
  // The middle of a long piece looks unchanged.
  for (const cell of cells) if (textAt(before, cell + ahead) === text) cells.add(cell + ahead);
  const from = [...cells];
  const isNamed = words.some((word) => word.charAt(0).toLowerCase() === text.toLowerCase());
  const landed = ordered.filter((cell) => textAt(after, cell) === text);
  const reach = along(landed.at(-1) ?? ordered.at(-1) ?? rear) - Math.max(...from.map(along));
  const to = from.map((cell) => cell + ahead * Math.max(reach, 1));
  return { text, from, to, isNamed, isWhole: to.every((cell) => textAt(after, cell) === text) };
}

/** `red right` or `truck left 2`. @type {(sample: Sample) => Pointing | null} */
export function slidingPiece(sample) {
  const slide = slideOf(sample);
  const [first, last] = [slide?.from[0], slide?.to[0]];
  if (!slide || first === undefined || last === undefined || !sample.name.way) return null;
  const { way } = sample.name;
  const ahead = cellAt(...STEPS[way]);
  const onBoard = new Set(cellsOf(sample.before));
  const front = slide.to.filter((cell) => onBoard.has(cell) && !slide.to.includes(cell + ahead));
  const step = onBoard.has(last) ? stepBetween(first, last) : STEPS[way];
  const fit = slide.isWhole || slide.isNamed ? 1 : DOUBTFUL;
  return { kind: "piece", stops: [slide.from, front], step, way, fit };
}

/**
 * Whether the words beside the directions are pieces, as in `car up` and `bus up`, and not verbs, as in `walk up` and
 * `push up`. They are if two of them each slide a piece of their own, and change nothing else.
 * @param {Sample[]} samples The moves of one position.
 */
export function namesPieces(samples) {
  /** @type {{words: string, from: Cell[]}[]} */
  const seen = [];
  for (const sample of samples) {
    const slide = slideOf(sample);
    if (!slide?.isWhole || slide.text === "@") continue;
    const { from, to } = slide;
    if (![...sample.changed].every((cell) => from.includes(cell) || to.includes(cell))) continue;
    const words = sample.name.words.join(" ");
    if (seen.some((it) => it.words !== words && !it.from.some((cell) => from.includes(cell)))) return true;
    seen.push({ words, from });
  }
  return false;
}
