// The open puzzle, and what follows from it.

import { batch, computed, signal } from "@preact/signals";
import { causeOf } from "../../shared/checks";
import { begin, timeline } from "../../shared/history";
import { sentence } from "../../shared/words";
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
export const scratch = signal(first.scratch);
export const seconds = signal(0);
/** The library's project that Save writes to. */
export const projectId = signal<string>();
/** The changed work that another puzzle last replaced, for the autosave to keep. */
export const putAside = signal<Work>();

/** In the order picked, which is the order of a line. */
export const picked = signal<readonly number[]>([0]);
export const cursor = signal(0);
/** The scratch cell that takes entries, while the board does not. */
export const scratchCursor = signal<number>();
export const mode = signal<Mode>("values");
export const tapsMany = signal(false);
export const panning = signal(false);
export const paused = signal(false);
export const fogLifted = signal(false);
/** The moment being replayed. */
export const replayAt = signal<number>();
export const message = signal({ text: "", isTrouble: false });

export const puzzle = computed(() => drafts.value.present);
export const givens = computed(() => fromRows(puzzle.value.givens, puzzle.value.size));
export const history = computed(() => historyOf(journal.value));
export const marks = computed(() => timeline(history.value)[replayAt.value ?? -1] ?? history.value.present);
export const played = computed(() => withMarks(puzzle.value, marks.value));

/** Set and Solve are about the puzzle itself, whatever has been played on it. */
export const showsPlay = computed(() => space.value !== "Set" && space.value !== "Solve");
export const isVeiled = computed(() => puzzle.value.fog !== undefined && !fogLifted.value);
export const view = computed(() => {
  if (showsPlay.value) return quick.view(played.value);
  return quick.view(isVeiled.value ? puzzle.value : { ...puzzle.value, fog: undefined });
});
export const selection = computed(() => picked.value.filter((cell) => !view.value.hidden.includes(cell)));

/** All that a search depends on. A result for another subject is out of date. */
export const subject = computed(() => {
  const { size, regions, givens, rules } = puzzle.value;
  return JSON.stringify([size, regions, givens, rules]);
});

const parts = computed(() => [puzzle.value, journal.value, scratch.value]);
const savedParts = signal(parts.value);
export const isUnsaved = computed(() => parts.value.some((part, at) => part !== savedParts.value[at]));

/** Whether closing the tab would lose anything: changes, or a puzzle that is in no project. */
export const isAtRisk = computed(
  () => isUnsaved.value || (!projectId.value && JSON.stringify(puzzle.value) !== JSON.stringify(BLANK)),
);

export function currentWork(): Work {
  return { puzzle: puzzle.value, journal: journal.value, scratch: scratch.value, seconds: seconds.peek() };
}

export function markSaved(work: Work | undefined): void {
  savedParts.value = work ? [work.puzzle, work.journal, work.scratch] : [];
}

export function say(text: string, isTrouble = false): void {
  message.value = { text: text && sentence(text), isTrouble };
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

export function resetSelection(): void {
  picked.value = [0];
  cursor.value = 0;
}

/** Replaces the open puzzle. `id` is its project in the library, if it has one. */
export function open(work: Work, where: Space, id?: string): void {
  batch(() => {
    if (isUnsaved.value) putAside.value = currentWork();
    drafts.value = begin(work.puzzle);
    journal.value = work.journal;
    scratch.value = work.scratch;
    seconds.value = work.seconds;
    projectId.value = id;
    fogLifted.value = false;
    paused.value = false;
    markSaved(work);
    resetSelection();
    goTo(where);
  });
}

/** Opens work that is in no project, so that the autosave takes it up at once. */
export function reopen(work: Work): void {
  open(work, historyOf(work.journal).past.length > 0 || work.puzzle.fog ? "Play" : "Set");
  markSaved(undefined);
}
