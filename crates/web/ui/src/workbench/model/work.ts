// A puzzle with all that was done to it: what the library and the autosave store.

import { isCount, isRecord } from "../../shared/checks";
import { quick } from "../engine/quick";
import type { Puzzle } from "../engine/types";
import { type Aside, asidesOf, restoreAsides } from "./aside";
import { type Drafts, fitted, NO_DRAFTS, readDrafts } from "./drafts";
import { historyOf, isJournal, type Journal, newJournal } from "./journal";
import { blankMarks, isMarks, type Marks, marksOf, withMarks } from "./marks";

/** The scratch grid keeps this many rows and columns, and shows some of them. */
export const SCRATCH_SIDE = 9;

export interface Scratch {
  rows: number;
  columns: number;
  marks: Marks;
}

export interface Work {
  /** Without progress, which is the journal's. */
  puzzle: Puzzle;
  drafts: Drafts;
  journal: Journal;
  scratch: Scratch;
  seconds: number;
}

export function newWork(document: Puzzle): Work {
  const scratch = { rows: 2, columns: SCRATCH_SIDE, marks: blankMarks(SCRATCH_SIDE ** 2) };
  return {
    puzzle: { ...document, progress: undefined },
    drafts: NO_DRAFTS,
    journal: newJournal(marksOf(document)),
    scratch,
    seconds: 0,
  };
}

/** The stored puzzle carries its progress too, so that damage to the journal loses only the history. */
export function storable(work: Work): Work & { aside?: Aside[] } {
  const puzzle = quick.validate(withMarks(work.puzzle, historyOf(work.journal).present));
  const drafts = fitted(work.drafts, work.journal);
  const aside = asidesOf({ ...drafts, present: work.puzzle });
  return { ...work, puzzle, drafts, ...(aside.length > 0 && { aside }) };
}

function isScratch(value: unknown): value is Scratch {
  const isSide = (it: unknown): boolean => isCount(it) && it >= 1 && it <= SCRATCH_SIDE;
  return isRecord(value) && isSide(value.rows) && isSide(value.columns) && isMarks(value.marks, SCRATCH_SIDE ** 2, 16);
}

/** Throws if there is no puzzle in it. `lost` names the other parts that could not be read. */
export function readWork(stored: unknown): { work: Work; lost: string[] } {
  if (!isRecord(stored)) throw new Error("it holds no puzzle");
  const [work, lost] = [newWork(quick.validate(stored.puzzle)), [] as string[]];
  if (isJournal(stored.journal, work.puzzle.size)) work.journal = stored.journal;
  else lost.push("history");
  const drafts = readDrafts(stored.drafts, quick.validate);
  if (drafts) work.drafts = drafts;
  else lost.push("undo history of Set");
  restoreAsides(stored.aside, { ...work.drafts, present: work.puzzle });
  if (isScratch(stored.scratch)) work.scratch = stored.scratch;
  else lost.push("scratch grid");
  if (isCount(stored.seconds)) work.seconds = stored.seconds;
  return { work, lost };
}

export const titleOf = (puzzle: Puzzle): string => puzzle.metadata?.title || "Untitled";
