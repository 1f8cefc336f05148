// What a player has put in a grid. Every change returns new entries, or the same ones if nothing changed.

import type { Layout } from "../engine/types";
import { isCount, isRecord } from "../shared/checks";
import { range } from "../shared/words";
import { cellName } from "./cells";

export interface Entries {
  /** Givens and entries, with 0 for an empty cell. */
  readonly digits: readonly number[];
  /** Pencil marks, with bit 0 for the digit 1. */
  readonly notes: readonly number[];
}

const bit = (digit: number): number => 1 << (digit - 1);

export function blank({ givens }: Layout): Entries {
  return { digits: givens, notes: givens.map(() => 0) };
}

export function notedDigits(entries: Entries, cell: number): number[] {
  return range(16)
    .map((index) => index + 1)
    .filter((digit) => (entries.notes[cell] ?? 0) & bit(digit));
}

/** Enters a digit, and rubs that pencil mark out of the cell's peers. */
export function enter(entries: Entries, layout: Layout, cell: number, digit: number): Entries {
  if (layout.givens[cell] !== 0 || entries.digits[cell] === digit) return entries;
  const rubbed = (marks: number, at: number): number =>
    at === cell ? 0 : layout.peers[cell]?.includes(at) ? marks & ~bit(digit) : marks;
  return { digits: entries.digits.with(cell, digit), notes: entries.notes.map(rubbed) };
}

export function toggleNote(entries: Entries, cell: number, digit: number): Entries {
  if (entries.digits[cell] !== 0) return entries;
  return { ...entries, notes: entries.notes.with(cell, (entries.notes[cell] ?? 0) ^ bit(digit)) };
}

export function erase(entries: Entries, layout: Layout, cell: number): Entries {
  if (layout.givens[cell] !== 0 || !(entries.digits[cell] || entries.notes[cell])) return entries;
  return { digits: entries.digits.with(cell, 0), notes: entries.notes.with(cell, 0) };
}

/** The moves that lead from the givens through these moments, as the engine writes them. */
export function movesThrough(moments: readonly Entries[], layout: Layout): string[] {
  return moments.flatMap(({ digits }, index) => {
    const before = moments[index - 1]?.digits ?? layout.givens;
    const changed = range(digits.length).filter((cell) => digits[cell] !== before[cell]);
    return changed.map((cell) => `${cellName(cell, layout.size)}=${digits[cell]}`);
  });
}

export function fitsLayout({ size, givens }: Layout, value: unknown): value is Entries {
  const isGrid = (list: unknown, most: number): list is number[] =>
    Array.isArray(list) && list.length === givens.length && list.every((it) => isCount(it) && it <= most);
  if (!isRecord(value) || !isGrid(value.notes, 2 ** size - 1) || !isGrid(value.digits, size)) return false;
  return value.digits.every((digit, cell) => !givens[cell] || givens[cell] === digit);
}
