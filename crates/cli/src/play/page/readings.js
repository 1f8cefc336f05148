// The ways in which a move's name may point at the board. Each says how well it agrees with what the move changes.

/** @import { Name, Way } from "./names.js" */
import { COLOUR_NAMES, STEPS, wayOfLetter } from "./names.js";
import { widthOf } from "./picture.js";

/** A cell's row and column in one number. @typedef {number} Cell */
/** @typedef {[rows: number, columns: number]} Step */
/**
 * @typedef {object} Sample
 * @property {Name} name
 * @property {string[][]} before
 * @property {string[][] | null} after
 * @property {Set<Cell>} changed
 */
/**
 * @typedef {object} Pointing
 * @property {"cell" | "row" | "column" | "piece" | "symbol"} kind
 * @property {Cell[][]} stops What to tap, in order. Any cell of a stop will do.
 * @property {number} fit From 0 to 1.
 * @property {Step} [step] The drag that plays it.
 * @property {Way} [way] The arrow key that plays it, once its first stop is chosen.
 * @property {string} [label] What tells it from other moves on the same stops.
 */
/** @typedef {(sample: Sample) => Pointing | null} Reading */

const STRIDE = 1000;
/** The fit of a cell that is on the board, when the move's effect cannot be seen. */
const PLAUSIBLE = 0.7;

/** @type {(row: number, column: number) => Cell} */
export const cellAt = (row, column) => row * STRIDE + column;
/** @param {Cell} cell */
export const rowOf = (cell) => Math.floor(cell / STRIDE);
/** @param {Cell} cell */
export const columnOf = (cell) => cell % STRIDE;
/** @type {(rows: string[][], cell: Cell) => string} */
export const textAt = (rows, cell) => rows[rowOf(cell)]?.[columnOf(cell)] ?? "";
/** @type {(from: Cell, to: Cell) => Step} */
export const stepBetween = (from, to) => [rowOf(to) - rowOf(from), columnOf(to) - columnOf(from)];
/** @param {string[][]} rows */
export const cellsOf = (rows) => rows.flatMap((row, r) => row.map((_, c) => cellAt(r, c)));
/** @param {string} text */
export const isEmpty = (text) => /^[ ._·-]?$/.test(text);

/** @type {(before: string[][], after: string[][]) => Set<Cell>} */
export function changesBetween(before, after) {
  return new Set([...cellsOf(before), ...cellsOf(after)].filter((it) => textAt(before, it) !== textAt(after, it)));
}

/** @type {(rows: string[][], text: string) => Cell[]} */
const cellsWith = (rows, text) => cellsOf(rows).filter((cell) => textAt(rows, cell) === text);

/** The direction that a name gives in a word, or in a last letter as in `2,3,u`. @param {Sample} sample */
function wayOf({ name, changed }) {
  const letter = name.text.includes("=") || changed.size === 1 ? "" : (name.text.match(/[^a-z]([a-z])$/i)?.[1] ?? "");
  return name.way ?? wayOfLetter(letter, "udlr") ?? wayOfLetter(letter, "nswe");
}

/** One cell, perhaps with a direction or a value; or two. @type {(sample: Sample, cells: Cell[], label?: string) => Pointing | null} */
function atCells(sample, cells, label) {
  const [first, second] = cells;
  if (first === undefined || cells.some((cell) => textAt(sample.before, cell) === "")) return null;
  const fit = sample.changed.size > 0 ? cells.filter((it) => sample.changed.has(it)).length / cells.length : PLAUSIBLE;
  if (second !== undefined) return { kind: "cell", stops: [[first], [second]], step: stepBetween(first, second), fit };
  const way = wayOf(sample);
  if (!way) return { kind: "cell", stops: [[first]], label, fit };
  return { kind: "cell", stops: [[first], [first + cellAt(...STEPS[way])]], step: STEPS[way], way, fit };
}

/**
 * `r2c3`, `2,3-2,4`, `r2c3=5`, or with a letter for the column or row, `b3` and `e2e4`.
 * @type {(frame: {base: number, isColumnFirst: boolean, isUpward: boolean, hasLetters: boolean}) => Reading}
 */
const coordinates =
  ({ base, isColumnFirst, isUpward, hasLetters }) =>
  (sample) => {
    const { text } = sample.name;
    const isSpelled = /r\w*\W?\d+\W*c\w*\W?\d/i.test(text);
    if (isSpelled && (hasLetters || isColumnFirst)) return null;
    const squares = hasLetters ? [...text.toLowerCase().matchAll(/(?<![a-z])([a-z])(\d+)/g)] : [];
    const fromLetters = squares.flatMap(([, letter = "", number]) => [
      letter.charCodeAt(0) - 97 + Math.max(base, 0),
      Number(number),
    ]);
    const fromFigures = /^\d\d$/.test(text) ? [...text].map(Number) : sample.name.numbers;
    const numbers = hasLetters ? fromLetters : fromFigures;
    if (numbers.length > 4) return null;
    const cells = [];
    for (let at = 0; at + 1 < numbers.length; at += 2) {
      const [one, other] = [(numbers[at] ?? 0) - base, (numbers[at + 1] ?? 0) - base];
      const [row, column] = isColumnFirst ? [other, one] : [one, other];
      cells.push(column < 0 ? -1 : cellAt(isUpward ? sample.before.length - 1 - row : row, column));
    }
    return atCells(
      sample,
      cells,
      /[=:](.+)$/.exec(text)?.[1] ?? (numbers.length === 3 ? String(numbers[2]) : undefined),
    );
  };

/** `7` or `7-9`, counting cells in reading order. @type {(base: number) => Reading} */
const indices = (base) => (sample) => {
  const [all, { numbers, text }] = [cellsOf(sample.before), sample.name];
  const [, value] = text.split("=");
  if (numbers.length > 2 || sample.changed.size === 0) return null;
  return atCells(
    sample,
    numbers.slice(0, value ? 1 : 2).map((number) => all[number - base] ?? -1),
    value,
  );
};

/** `3>5`, `A>C` or `row 2 left`. @type {(kind: "row" | "column", count: number, base: number) => Reading} */
const lanes = (kind, count, base) => (sample) => {
  const { name, before, changed } = sample;
  const letters = /^([a-z])(?:\W*|\Wto\W)([a-z])?$/i.exec(name.text)?.slice(1) ?? [];
  const fromLetters = letters.filter(Boolean).map((letter) => letter.toLowerCase().charCodeAt(0) - 97 + base);
  const fromFigures = count === 2 && /^\d\d$/.test(name.text) ? [...name.text].map(Number) : name.numbers;
  const named = (fromFigures.length > 0 ? fromFigures : fromLetters).map((number) => number - base);
  const [laneOf, length] = kind === "row" ? [rowOf, widthOf(before)] : [columnOf, before.length];
  const touched = new Set([...changed].map(laneOf));
  if (named.length !== count || new Set(named).size !== count || !named.every((lane) => touched.has(lane))) return null;
  if (touched.size > count && count === 2) return null;
  const stops = named.map((lane) =>
    Array.from({ length }, (_, at) => (kind === "row" ? cellAt(lane, at) : cellAt(at, lane))),
  );
  const way = count === 1 ? wayOf(sample) : undefined;
  return { kind, stops, way, step: way && STEPS[way], fit: touched.size === count ? 1 : PLAUSIBLE };
};

/** `A+1`, `B left` or `CU`: a piece that is drawn with its name, and slides. @type {Reading} */
function piece({ name, before, after }) {
  for (const symbol of [...name.words, name.text.charAt(0)]) {
    if (!after || symbol === name.text || isEmpty(symbol)) continue;
    const [from, to] = [cellsWith(before, symbol), cellsWith(after, symbol)];
    const [first, last] = [from[0], to[0]];
    if (first === undefined || last === undefined || first === last || from.length !== to.length) continue;
    if (!from.every((cell, at) => to[at] === cell + last - first)) continue;
    const step = stepBetween(first, last);
    const along = (/** @type {Cell} */ cell) => rowOf(cell) * step[0] + columnOf(cell) * step[1];
    const front = Math.max(...to.map(along));
    const way = name.way ?? wayOfLetter(name.text.slice(-1), "udlr") ?? wayOfLetter(name.text.slice(-1), "nswe");
    return { kind: "piece", stops: [from, to.filter((cell) => along(cell) === front)], step, way, fit: 1 };
  }
  return null;
}

/** `b`, `3`, `pick b` or `red`: a colour or a tile that is drawn with its name. @type {Reading} */
function symbol({ name, before, after, changed }) {
  const word = name.words.at(-1) ?? "";
  const initials = COLOUR_NAMES.has(word.toLowerCase())
    ? [word.charAt(0).toLowerCase(), word.charAt(0).toUpperCase()]
    : [];
  if (!after || name.numbers.length > 1 || name.way) return null;
  for (const label of [name.text, word, ...initials].filter((it) => !isEmpty(it))) {
    if ([...changed].some((cell) => textAt(before, cell) === label || textAt(after, cell) === label)) {
      return { kind: "symbol", stops: [cellsWith(before, label)], label, fit: 1 };
    }
  }
  return null;
}

/** Of two that fit as well, the earlier is the likelier. @type {Reading[]} */
export const READINGS = [];
for (const base of [1, 0]) READINGS.push(lanes("column", 2, base), lanes("row", 2, base));
READINGS.push(piece, symbol);
for (const isUpward of [false, true]) {
  // With a margin of clues, the cell that counts as 0 or 1 is drawn second.
  for (const base of [1, 0, -1]) {
    READINGS.push(coordinates({ base, isUpward, isColumnFirst: false, hasLetters: false }));
    READINGS.push(coordinates({ base, isUpward, isColumnFirst: true, hasLetters: false }));
    READINGS.push(coordinates({ base, isUpward, isColumnFirst: true, hasLetters: true }));
    READINGS.push(coordinates({ base, isUpward, isColumnFirst: false, hasLetters: true }));
  }
}
for (const base of [1, 0]) READINGS.push(indices(base));
for (const base of [1, 0]) READINGS.push(lanes("column", 1, base), lanes("row", 1, base));
