// What a player does to the board and to the scratch grid.

import { cellNumber } from "../../grid/cells";
import { advance, travel } from "../../shared/history";
import { quick } from "../engine/quick";
import type { Step } from "../engine/types";
import { recorded, withHistory } from "./journal";
import { bit, COLOURS, changed, erased, fromRows, type Marks, type Mode, narrowed, toggled } from "./marks";
import { preferences } from "./preferences";
import * as state from "./state";
import type { Scratch } from "./work";

const ANY = -1;
const isLocked = (): boolean => state.replayAt.value !== undefined || state.paused.value;
const isHidden = (cell: number): boolean => state.view.value.hidden.includes(cell);

export function record(marks: Marks): void {
  if (!isLocked()) state.journal.value = recorded(state.journal.value, marks);
}

export function changeScratch(change: Partial<Scratch>): void {
  if (!isLocked()) state.scratches.value = advance(state.scratches.value, { ...state.scratch.value, ...change });
}

/** Undo goes to the grid that takes entries. */
export function stepBack(steps: number): void {
  if (isLocked()) return;
  if (state.scratchCursor.value !== undefined) state.scratches.value = travel(state.scratches.value, steps);
  else state.journal.value = withHistory(state.journal.value, travel(state.history.value, steps));
}

/** With auto-prune on, takes each digit just placed out of the notes of its peers. */
function pruned(marks: Marks): Marks {
  if (!preferences.value.prune) return marks;
  const allowed = marks.values.map(() => ANY);
  marks.values.forEach((digit, cell) => {
    if (!digit || digit === state.marks.value.values[cell]) return;
    const peers = state.view.value.groups.filter((group) => group.includes(cell)).flat();
    for (const peer of peers) if (peer !== cell) allowed[peer] = (allowed[peer] ?? 0) & ~bit(digit);
  });
  return narrowed(marks, (cell) => allowed[cell] ?? ANY);
}

/** Enters a digit in the selection, or with 0 erases. */
export function enter(digit: number, mode: Mode): void {
  if (mode === "colours" && digit > COLOURS.length) return;
  const change = (marks: Marks, cells: readonly number[]): Marks =>
    digit ? toggled(marks, mode, cells, digit) : erased(marks, mode, cells);
  const [scratch, scratchCell] = [state.scratch.value, state.scratchCursor.value];
  if (scratchCell === undefined) {
    const cells = state.selection.value.filter((cell) => mode === "colours" || !state.givens.value[cell]);
    record(pruned(change(state.marks.value, cells)));
  } else {
    const marks = change(scratch.marks, [scratchCell]);
    if (marks !== scratch.marks) changeScratch({ marks });
  }
}

const isOpen = (cell: number): boolean => !isHidden(cell) && !state.view.value.digits[cell];

export function fillCandidates(): void {
  const legal = quick.legal(state.played.value);
  record(changed(state.marks.value, "centre", (old, cell) => (isOpen(cell) ? (legal[cell] ?? 0) : old)));
}

export function cleanNotes(): void {
  const legal = quick.legal(state.played.value);
  record(narrowed(state.marks.value, (cell) => legal[cell] ?? 0));
}

/** One moment of history. A step that rules candidates out fills them in first, where none are kept. */
export function applyStep({ placements, eliminations }: Step, candidates: number[]): void {
  const { size } = state.puzzle.value;
  const placed = new Map(placements.map((it) => [cellNumber(it.cell, size), it.digit]));
  let marks = changed(state.marks.value, "values", (old, cell) => placed.get(cell) ?? old);
  if (eliminations.length > 0) {
    const touched = eliminations.map((it) => cellNumber(it.cell, size));
    const takesNotes = (cell: number): boolean => isOpen(cell) || touched.includes(cell);
    marks = changed(marks, "centre", (old, cell) => (takesNotes(cell) ? (candidates[cell] ?? 0) : old));
    for (const it of eliminations) {
      marks = narrowed(marks, (cell) => (cell === cellNumber(it.cell, size) ? ~bit(it.digit) : ANY));
    }
  }
  record(pruned(marks));
}

/** Takes the digits out of these cells, or where there is none the centre notes, and leaves all else as it is. */
export function eraseFrom(names: readonly string[]): void {
  const cells = names.map((name) => cellNumber(name, state.puzzle.value.size));
  const hasDigits = cells.some((cell) => state.marks.value.values[cell]);
  record(erased(state.marks.value, hasDigits ? "values" : "centre", cells));
}

/** Places the stored solution's digit at the cursor, or else in the first empty cell, with those in view first. */
export function revealDigit(): void {
  const solution = fromRows(state.puzzle.value.solution, state.puzzle.value.size);
  const empty = [state.cursor.value, ...solution.keys()].filter((it) => solution[it] && !state.view.value.digits[it]);
  const cell = empty.find((it) => it === state.cursor.value || !isHidden(it)) ?? empty[0];
  if (cell === undefined) throw new Error("the stored solution has no digit for any empty cell");
  record(pruned(toggled(state.marks.value, "values", [cell], solution[cell] ?? 0)));
  state.pick([cell]);
}
