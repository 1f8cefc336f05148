// The open puzzle, and what follows from it.

import { batch, computed, signal } from "@preact/signals";
import { cellName, cellNumber } from "../../grid/cells";
import { causeOf } from "../../shared/checks";
import { begin, timeline } from "../../shared/history";
import { sentence } from "../../shared/words";
import { inPlainWords } from "../engine/plain";
import { quick } from "../engine/quick";
import type { Puzzle } from "../engine/types";
import { historyOf } from "./journal";
import { fromRows, type Mode, withMarks } from "./marks";
import { newWork, type Work } from "./work";

export const SPACES = ["Play", "Set", "Generate", "Solve", "Helpers", "Library"] as const;
export type Space = (typeof SPACES)[number];

export const BLANK: Puzzle = { format: 1, size: 9, regions: "boxes" };
const first = newWork(BLANK);

export const space = signal<Space>("Set");
/** The setter's undo history. Its present is the open puzzle. */
export const drafts = signal(begin(first.puzzle));
export const journal = signal(first.journal);
export const scratches = signal(begin(first.scratch));
export const seconds = signal(0);
/** The library's project that Save writes to. */
export const projectId = signal<string>();
/** How many times a puzzle has been opened. */
export const opened = signal(0);
/** The changed work that another puzzle last replaced, for the autosave to keep. */
export const putAside = signal<Work>();
/** The unchanged project that another puzzle last replaced, with the time on its clock. */
export const timeLeft = signal<{ id: string; seconds: number }>();

/** In the order picked, which is the order of a line. */
export const picked = signal<readonly number[]>([0]);
export const cursor = signal(0);
/** The scratch cell that takes entries, while the board does not. */
export const scratchCursor = signal<number>();
export const mode = signal<Mode>("values");
/** The mode that Shift or Ctrl stands for, while it is held. */
export const heldMode = signal<Mode>();
export const tapsMany = signal(false);
export const panning = signal(false);
export const paused = signal(false);
export const fogLifted = signal(false);
/** The moment being replayed. */
export const replayAt = signal<number>();

export const puzzle = computed(() => drafts.value.present);
export const scratch = computed(() => scratches.value.present);
export const givens = computed(() => fromRows(puzzle.value.givens, puzzle.value.size));
export const history = computed(() => historyOf(journal.value));
export const marks = computed(() => timeline(history.value)[replayAt.value ?? -1] ?? history.value.present);
export const played = computed(() => withMarks(puzzle.value, marks.value));

/** Set and Solve are about the puzzle itself, whatever has been played on it. */
export const showsPlay = computed(() => space.value !== "Set" && space.value !== "Solve");
/** The name of the hypothesis that the board shows, if it shows one. */
export const hypothesis = computed(() => {
  const { lines, active } = journal.value;
  return showsPlay.value && active > 0 ? lines[active]?.name : undefined;
});
export const isVeiled = computed(() => puzzle.value.fog !== undefined && !fogLifted.value);
/** The puzzle as Set and Solve show it. */
export const unplayed = computed(() => (isVeiled.value ? puzzle.value : { ...puzzle.value, fog: undefined }));
export const view = computed(() => quick.view(showsPlay.value ? played.value : unplayed.value));
export const isCellInView = (name: string): boolean => !view.value.hidden.includes(cellNumber(name, puzzle.value.size));
export const isClueInView = (at: number): boolean => view.value.clues.some((it) => it.at === at);
/** A player may write under the fog. A setter must lift it first. */
export const isReachable = (cell: number): boolean => showsPlay.value || !view.value.hidden.includes(cell);
export const selection = computed(() => picked.value.filter(isReachable));
export const selectedNames = computed(() => selection.value.map((cell) => cellName(cell, puzzle.value.size)));

/** All that a search depends on. A result for another subject is out of date. */
export const subject = computed(() => {
  const { size, regions, givens, rules } = puzzle.value;
  return JSON.stringify([opened.value, size, regions, givens, rules]);
});

const parts = computed(() => [puzzle.value, journal.value, scratch.value]);
const savedParts = signal(parts.value);
export const isUnsaved = computed(() => parts.value.some((part, at) => part !== savedParts.value[at]));

/** Whether closing the tab would lose anything: changes, or a puzzle that is in no project. */
export const isAtRisk = computed(
  () => isUnsaved.value || (!projectId.value && JSON.stringify(puzzle.value) !== JSON.stringify(BLANK)),
);

export function currentWork(): Work {
  const { past, future } = drafts.value;
  return {
    puzzle: puzzle.value,
    drafts: { past, future },
    journal: journal.value,
    scratch: scratch.value,
    seconds: seconds.peek(),
  };
}

export function markSaved(work: Work | undefined): void {
  savedParts.value = work ? [work.puzzle, work.journal, work.scratch] : [];
}

const always = (): boolean => true;
const said = signal({ text: "", isTrouble: false, about: parts.value, holds: always });

/** What was last said, for as long as the work stays as it was then and it still holds. */
export const message = computed(() => {
  const isCurrent = parts.value.every((part, at) => part === said.value.about[at]);
  return isCurrent && said.value.holds() ? said.value : { text: "", isTrouble: false };
});

export function say(text: string, isTrouble = false, holds = always): void {
  said.value = { text: text && sentence(isTrouble ? inPlainWords(text) : text), isTrouble, about: parts.value, holds };
}

/** Runs an action, and shows its refusal if it makes one. */
export function attempt(action: () => void): boolean {
  try {
    action();
    return true;
  } catch (error) {
    say(causeOf(error), true);
    return false;
  }
}

export function goTo(next: Space): void {
  batch(() => {
    space.value = next;
    replayAt.value = undefined;
    scratchCursor.value = undefined;
    say("");
  });
}

export function pick(cells: readonly number[], at = cells.at(-1) ?? cursor.value): void {
  batch(() => {
    picked.value = cells;
    cursor.value = at;
    scratchCursor.value = undefined;
  });
}

/** Replaces the open puzzle. `id` is its project in the library, if it has one. */
export function open(work: Work, where: Space, id?: string): void {
  batch(() => {
    if (isUnsaved.value) putAside.value = currentWork();
    else if (projectId.value) timeLeft.value = { id: projectId.value, seconds: seconds.value };
    drafts.value = { ...work.drafts, present: work.puzzle };
    journal.value = work.journal;
    scratches.value = begin(work.scratch);
    seconds.value = work.seconds;
    projectId.value = id;
    opened.value += 1;
    fogLifted.value = false;
    paused.value = false;
    markSaved(work);
    pick([0]);
    goTo(where);
  });
}
