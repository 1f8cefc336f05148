// Finds the grid of cells in a game's view, and sets apart the lines that are words.

/** @import { Scene, View } from "./server.js" */
import { mazeOf } from "./maze.js";
import { COLOUR_NAMES } from "./names.js";

/**
 * @typedef {object} Picture
 * @property {string[][]} rows Empty if the view is no grid. Rows may differ in length.
 * @property {string[]} captions
 * @property {Set<number>} rowBreaks The rows that have a line drawn above them.
 * @property {Set<number>} columnBreaks The columns that have a line drawn before them.
 * @property {Map<number, string[]>} [walls] In a maze, the sides of each cell that have a wall, such as `north`.
 */
/** @typedef {"characters" | "spaced" | "tokens"} Cutting */

const LONGEST_SIDE = 100;
const BAR = /^[|│┃║[\]]$/;
const TOKEN = /[^\s,|│┃║[\]]+/g;
const ROW_LABEL = /^\s*(?:(?:[a-z]+ ?)?\d+: ?|[A-Z]: )/;
const graphemes = new Intl.Segmenter();

/** @param {string} line */
const charactersOf = (line) =>
  /^[ -~]*$/.test(line) ? [...line] : Array.from(graphemes.segment(line), ({ segment }) => segment);

/** @type {(rows: string[][], captions: string[]) => Picture} */
const plain = (rows, captions) => ({ rows, captions, rowBreaks: new Set(), columnBreaks: new Set() });

/** @param {string} line */
function isFrame(line) {
  return /^[\s+\-=|_\u2500-\u257f]+$/.test(line) && /\+[-=]|[-=]\+|[─━═]|===/.test(line);
}

/** @type {(line: string, lines: string[]) => boolean} */
function isCaption(line, lines) {
  if (/[a-z]{3,} ?[:=]|[a-z]{3,} -?\d|\d (?:moves?|left|turns?|points?|of)\b/i.test(line)) return true;
  const words = line.match(/[a-z]{2,}/gi) ?? [];
  const isProse = /[a-z]{3,} [a-z]{2,}/i.test(line) && !words.every((word) => COLOUR_NAMES.has(word.toLowerCase()));
  return isProse && lines.filter((other) => other.length === line.length).length === 1;
}

/** The lines of a description that are words. @param {string} description */
export function captionsOf(description) {
  const lines = description.split("\n");
  return lines.filter((line) => isCaption(line, lines));
}

/** @type {(text: string, separator: string) => {lines: string[], captions: string[], rowBreaks: Set<number>}} */
function sortLines(text, separator) {
  let all = text.replaceAll("\r", "").split(separator);
  if (all.filter((line) => ROW_LABEL.test(line)).length > 1) all = all.map((line) => line.replace(ROW_LABEL, ""));
  const sorted = { lines: /** @type {string[]} */ ([]), captions: /** @type {string[]} */ ([]), rowBreaks: new Set() };
  for (const line of all) {
    // Figures on a line of their own, after rows that have none, are a counter or the numbers of the columns.
    const isFigures = /^[\d\s]*\d\s*$/.test(line) && all.filter((other) => /\d/.test(other)).length === 1;
    const isCounter = isFigures && all.length > 1 && line === all.at(-1) && line.length < (all[0]?.length ?? 0);
    if (isFigures && all.length > 2 && /^\s*[01] +[12] +[23]\b/.test(line)) continue;
    if (isFrame(line)) sorted.rowBreaks.add(sorted.lines.length);
    else if (isCounter || isCaption(line, all)) sorted.captions.push(line);
    else sorted.lines.push(line);
  }
  if (sorted.captions.length > 0) sorted.lines = sorted.lines.filter((line) => line !== "");
  return sorted;
}

/** The parity of the columns that hold every character, if all are a space apart. @param {string[]} lines */
function parityOf(lines) {
  const columns = lines.flatMap((line) => charactersOf(line).flatMap((it, at) => (it === " " ? [] : [at])));
  const parity = (columns[0] ?? 0) % 2;
  return new Set(columns).size > 1 && columns.every((at) => at % 2 === parity) ? parity : null;
}

/** @type {(lines: string[]) => Cutting} */
function cuttingOf(lines) {
  if (lines.some((line) => /\w,\s?\w|\w\|\w+\|\w/.test(line)) && !lines.some((line) => line.includes("#")))
    return "tokens";
  if (parityOf(lines) !== null) return "spaced";
  const counts = new Set(lines.map((line) => line.match(TOKEN)?.length ?? 0));
  const areShort = lines.every((line) => (line.match(TOKEN) ?? []).every((token) => token.length <= 6));
  return counts.size === 1 && Math.min(...counts) > (lines.length > 2 ? 2 : 1) && areShort ? "tokens" : "characters";
}

/** @type {(lines: string[], cutting: Cutting, parity: number) => Pick<Picture, "rows" | "columnBreaks">} */
function cut(lines, cutting, parity) {
  const columnBreaks = new Set();
  if (cutting === "tokens") return { rows: lines.map((line) => [...(line.match(TOKEN) ?? [])]), columnBreaks };
  const isKept = (/** @type {number} */ at) => cutting === "characters" || at % 2 === parity;
  const rows = lines.map((line) => charactersOf(line).filter((_, at) => isKept(at)));
  /** @type {number[]} */
  const kept = [];
  for (let at = 0; at < Math.min(widthOf(rows), 2 * LONGEST_SIDE); at++) {
    const marks = rows.map((row) => row[at] ?? " ").filter((it) => it !== " ");
    if (marks.length > 1 && marks.every((it) => BAR.test(it))) columnBreaks.add(kept.length);
    else kept.push(at);
  }
  return { rows: rows.map((row) => kept.flatMap((at) => row[at] ?? [])), columnBreaks };
}

/** @param {string[][]} rows */
export const widthOf = (rows) => rows.reduce((most, row) => Math.max(most, row.length), 0);

/** How to read every text of a level, judged by its first few. @type {(samples: string[]) => (text: string) => Picture} */
function textReader(samples) {
  const separator = ["\n", "/", ";", "|"].find((it) => samples[0]?.includes(it)) ?? "\n";
  const hasLastBreak = samples.every((text) => text.endsWith(separator) && !text.endsWith(separator.repeat(2)));
  // After rows of many lengths, an empty last one is more likely an empty tube.
  const areEven = samples.every(
    (text) =>
      new Set(
        text
          .slice(0, -1)
          .split(separator)
          .map((row) => row.length),
      ).size === 1,
  );
  const trims = hasLastBreak && (separator === "\n" || areEven);
  /** @param {string} text */
  const sort = (text) => sortLines(trims && text.endsWith(separator) ? text.slice(0, -1) : text, separator);
  const cuttings = new Set(samples.slice(0, 8).map((text) => cuttingOf(sort(text).lines)));
  const cutting = cuttings.has("characters") ? "characters" : cuttings.has("tokens") ? "tokens" : "spaced";
  const parity = parityOf(sort(samples[0] ?? "").lines) ?? 0;
  return (text) => {
    const all = text.split(separator).filter((line) => line.trim() !== "");
    const maze = mazeOf(
      all.filter((line) => !isCaption(line, all)),
      all.filter((line) => isCaption(line, all)),
    );
    if (maze) return maze;
    const { lines, captions, rowBreaks } = sort(text);
    return { ...cut(lines, cutting, parity), captions, rowBreaks };
  };
}

/** @param {unknown} value */
const isScalar = (value) => value === null || typeof value !== "object";
/** @param {unknown} value */
const cellOf = (value) =>
  value === null || value === false || value === "" ? "." : value === true ? "#" : String(value);

/** The rows that a part of a state seems to be, if any. @type {(value: unknown) => string[][] | null} */
function rowsOf(value) {
  if (typeof value === "string" && value.length > 3) return value.split(/[\n/]/).map(charactersOf);
  if (!Array.isArray(value) || value.length < 2) return null;
  if (value.every((row) => typeof row === "string") && value.some((row) => row.length > 1))
    return value.map(charactersOf);
  if (value.every(isScalar)) return value.length > 3 ? [value.map(cellOf)] : null;
  if (!value.every((row) => Array.isArray(row) && row.every(isScalar))) return null;
  const arePoints = value.every((row) => row.length === 2 && typeof row[0] === "number");
  return arePoints ? null : value.map((row) => row.map(cellOf));
}

/** The grid of a state in JSON is its largest part that moves change. @type {(samples: string[]) => (text: string) => Picture} */
function jsonReader(samples) {
  /** @type {(text: string) => Map<string, unknown>} */
  const partsOf = (text) => {
    const value = JSON.parse(text);
    return new Map(isScalar(value) || rowsOf(value) ? [["", value]] : Object.entries(value));
  };
  const [first = new Map(), ...others] = samples.map(partsOf);
  const changes = (/** @type {string} */ key) =>
    others.some((it) => JSON.stringify(it.get(key)) !== JSON.stringify(first.get(key)));
  const sizeOf = (/** @type {string} */ key) => rowsOf(first.get(key))?.flat().length ?? 0;
  const [grid] = [...first.keys()]
    .filter((key) => sizeOf(key) > 0 && changes(key))
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  return (text) => {
    const parts = partsOf(text);
    const others = [...parts].filter(([key]) => key !== grid && key !== "seed" && (grid === undefined || changes(key)));
    const captions = others.map(([key, value]) => `${/^\d*$/.test(key) ? "" : `${key}: `}${JSON.stringify(value)}`);
    return plain(grid === undefined ? [] : (rowsOf(parts.get(grid)) ?? []), captions);
  };
}

/** @param {View} view */
const textOf = (view) => ("Rows" in view ? view.Rows : view.Json);

/** Whether one long row is a square board that was written with no breaks. @type {(picture: Picture, scene: Scene) => boolean} */
function isFlatSquare({ rows: [row = [], ...others] }, { choices }) {
  const hasTwoAxes = choices.some(({ name }) => /up|down|north|south|^[udns]$|r\d+c\d|\d, ?\d/i.test(name));
  const isSquare = row.length >= 9 && Number.isInteger(Math.sqrt(row.length));
  return others.length === 0 && isSquare && (hasTwoAxes || row.length >= 25 || new Set(row).size === row.length);
}

/**
 * How to read every view of a level. It is settled by the first scene, so that the board keeps its shape.
 * @param {Scene} start
 * @returns {(view: View) => Picture}
 */
export function pictureReader(start) {
  const views = [start.view, ...start.choices.slice(0, 40).flatMap(({ after }) => after ?? [])];
  const isJson = "Json" in start.view;
  const samples = views.filter((view) => "Json" in view === isJson).map(textOf);
  const read = isJson ? jsonReader(samples) : textReader(samples);
  const isSquare = isFlatSquare(read(textOf(start.view)), start);
  return (view) => {
    if ("Json" in view !== isJson) return plain([], [textOf(view)]);
    const picture = read(textOf(view));
    if (isSquare) {
      const cells = picture.rows.flat();
      const side = Math.round(Math.sqrt(cells.length));
      picture.rows = Array.from({ length: side }, (_, row) => cells.slice(row * side, (row + 1) * side));
    }
    const width = widthOf(picture.rows);
    const isDrawable = width > 0 && Math.max(width, picture.rows.length) <= LONGEST_SIDE;
    return isDrawable || (isJson && width === 0) ? picture : plain([], textOf(view).split("\n"));
  };
}
