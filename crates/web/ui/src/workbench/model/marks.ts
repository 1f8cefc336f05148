// What a player has put in a grid. Sets of digits and of colours are masks, with bit 0 for 1.

import { cellName, digitChar } from "../../grid/cells";
import { isCount, isRecord } from "../../shared/checks";
import { range } from "../../shared/words";
import type { Notes, Puzzle } from "../engine/types";

export const MODES = ["values", "corner", "centre", "colours"] as const;
export type Mode = (typeof MODES)[number];
export type Marks = Readonly<Record<Mode, readonly number[]>>;

export const COLOURS = [
  "grey dots",
  "red rising stripes",
  "orange falling stripes",
  "yellow bars",
  "green columns",
  "blue mesh",
  "violet diamonds",
  "pink checks",
];

export const bit = (digit: number): number => 1 << (digit - 1);
export const digitsOf = (mask = 0): number[] => range(17).filter((digit) => digit > 0 && mask & bit(digit));
export const spelled = (digits: readonly number[], gap = ""): string => digits.map(digitChar).join(gap);
export const digitsIn = (text: string): number[] => [...text].map((it) => Number.parseInt(it, 17)).filter(Boolean);

export function blankMarks(cells: number): Marks {
  const none = range(cells).fill(0);
  return { values: none, corner: none, centre: none, colours: none };
}

export function fromRows(rows: string[] | undefined, size: number): number[] {
  const text = rows?.join("") ?? "";
  return range(size * size).map((cell) => Number.parseInt(text.charAt(cell), 17) || 0);
}

export function toRows(digits: readonly number[], size: number, spell = digitChar): string[] {
  const characters = digits.map((digit) => (digit ? spell(digit) : "."));
  return range(size).map((row) => characters.slice(row * size, (row + 1) * size).join(""));
}

export function marksOf({ size, progress = {} }: Puzzle): Marks {
  const masks = (notes: Notes = {}): number[] =>
    range(size * size).map((cell) => (notes[cellName(cell, size)] ?? []).reduce((mask, it) => mask | bit(it), 0));
  const { values, corner, centre, colours } = progress;
  return { values: fromRows(values, size), corner: masks(corner), centre: masks(centre), colours: masks(colours) };
}

/** The document with these marks as its progress. An entry yields to a given that was set later. */
export function withMarks(puzzle: Puzzle, marks: Marks): Puzzle {
  const { size } = puzzle;
  const givens = fromRows(puzzle.givens, size);
  const notes = (masks: readonly number[]): Notes =>
    Object.fromEntries(masks.flatMap((mask, cell) => (mask ? [[cellName(cell, size), digitsOf(mask)]] : [])));
  const entries = marks.values.map((digit, cell) => (givens[cell] ? 0 : digit));
  const [corner, centre, colours] = [notes(marks.corner), notes(marks.centre), notes(marks.colours)];
  return { ...puzzle, progress: { values: toRows(entries, size), corner, centre, colours } };
}

/** The same marks, if nothing changes. */
export function changed(marks: Marks, mode: Mode, change: (old: number, cell: number) => number): Marks {
  const next = marks[mode].map(change);
  return next.every((it, cell) => it === marks[mode][cell]) ? marks : { ...marks, [mode]: next };
}

/** Puts a digit in every cell, or takes it out if all have it. Notes skip filled cells. */
export function toggled(marks: Marks, mode: Mode, selection: readonly number[], digit: number): Marks {
  const cells = mode === "corner" || mode === "centre" ? selection.filter((it) => !marks.values[it]) : selection;
  const has = (old = 0): boolean => (mode === "values" ? old === digit : (old & bit(digit)) !== 0);
  const removes = cells.every((cell) => has(marks[mode][cell]));
  return changed(marks, mode, (old, cell) => {
    if (!cells.includes(cell)) return old;
    if (mode === "values") return removes ? 0 : digit;
    return removes ? old & ~bit(digit) : old | bit(digit);
  });
}

/** Clears the marks of this mode, or if the cells have none, the first kind that they do have. */
export function erased(marks: Marks, mode: Mode, cells: readonly number[]): Marks {
  const kind = [mode, ...MODES].find((it) => cells.some((cell) => marks[it][cell]));
  return kind ? changed(marks, kind, (old, cell) => (cells.includes(cell) ? 0 : old)) : marks;
}

/** Keeps, of each cell's corner and centre notes, those in its mask. */
export function narrowed(marks: Marks, allowed: (cell: number) => number): Marks {
  const keep = (old: number, cell: number): number => old & allowed(cell);
  return changed(changed(marks, "corner", keep), "centre", keep);
}

export function isMarks(value: unknown, cells: number, size: number): value is Marks {
  const most = { values: size, corner: 2 ** size - 1, centre: 2 ** size - 1, colours: 2 ** COLOURS.length - 1 };
  const fits = (list: unknown, most: number): boolean =>
    Array.isArray(list) && list.length === cells && list.every((it) => isCount(it) && it <= most);
  return isRecord(value) && MODES.every((mode) => fits(value[mode], most[mode]));
}
