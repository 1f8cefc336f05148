// What a setter does to the puzzle. Every change is validated, and one that is refused changes nothing.

import { batch } from "@preact/signals";
import { causeOf } from "../../shared/checks";
import { advance, type History, travel } from "../../shared/history";
import { counted } from "../../shared/words";
import { quick } from "../engine/quick";
import type { Clue, Puzzle } from "../engine/types";
import { solutionsAside } from "./aside";
import { type Journal, newJournal } from "./journal";
import { blankMarks } from "./marks";
import * as state from "./state";
import { footprint } from "./tools";

export const rules = (): Clue[] => state.puzzle.value.rules ?? [];

/** The play on a puzzle when its size changed, for undo to bring back. */
const journalsLeft = new WeakMap<Puzzle, Journal>();

function show(drafts: History<Puzzle>): void {
  const [old, { size }] = [state.puzzle.value, drafts.present];
  batch(() => {
    if (size !== old.size) {
      journalsLeft.set(old, state.journal.value);
      state.journal.value = journalsLeft.get(drafts.present) ?? newJournal(blankMarks(size * size));
      state.pick([0]);
    }
    state.drafts.value = drafts;
  });
}

export const stepBack = (steps: number): void => show(travel(state.drafts.value, steps));

export const hasSolutionAside = (): boolean => solutionsAside.has(state.puzzle.value);

/** The draft as a puzzle, with this solution if it fits. Fog cannot do without one. */
function validated(draft: Puzzle, solution: string[] | undefined): Puzzle {
  try {
    return quick.validate({ ...draft, solution });
  } catch (error) {
    if (!causeOf(error).startsWith("solution:")) throw error;
    // The cause could name a digit or a clue under the fog.
    if (state.isVeiled.value) throw new Error("that does not fit the fog's solution; lift the fog to see why");
    if (draft.fog) throw new Error(`the fog's ${causeOf(error)}. Remove the fog to make this change`);
    return quick.validate({ ...draft, solution: undefined });
  }
}

/** Makes a change as one step of undo, and says `news`. A stored solution waits aside for as long as it does not fit. */
export function edit(change: Partial<Puzzle>, news: string | (() => string) = ""): boolean {
  return state.attempt(() => {
    const old = state.puzzle.value;
    const solution = "solution" in change ? change.solution : (old.solution ?? solutionsAside.get(old));
    const next = validated({ ...old, ...change }, solution);
    const said = [typeof news === "string" ? news : news()];
    if (solution && !next.solution) solutionsAside.set(next, solution);
    if (solution && old.solution && !next.solution) said.push("the stored solution no longer fits, and is set aside");
    if (JSON.stringify(next) !== JSON.stringify(old)) show(advance(state.drafts.value, next));
    state.say(said.filter(Boolean).join("; "));
  });
}

/** Makes the change since `before` part of the step of undo that led there. */
export function joinUndo(before: History<Puzzle>): void {
  show({ ...state.drafts.value, past: before.past });
}

/** At a prime size the only boxes would be the rows. */
export const hasBoxes = (size: number): boolean => [2, 3].some((side) => side < size && size % side === 0);

export function resize(size: number): void {
  const cleared = { givens: undefined, rules: undefined, solution: undefined, fog: undefined, drawings: undefined };
  const regions = hasBoxes(size) ? "boxes" : "none";
  edit({ ...cleared, size, regions }, `the grid is an empty ${size}x${size}; undo brings the old one back`);
}

export function setRule(clue: Clue, isOn: boolean): void {
  const others = rules().filter((it) => footprint(it) !== footprint(clue));
  edit({ rules: isOn ? [...others, clue] : others }, `${isOn ? "added" : "removed"} ${quick.describe(clue)}`);
}

export function replaceRule(at: number, ...clue: [Clue] | []): boolean {
  const old = rules()[at] as Clue;
  const news = (): string => `${clue[0] ? "now" : "removed"} ${quick.describe(clue[0] ?? old)}`;
  return edit({ rules: rules().toSpliced(at, 1, ...clue) }, news);
}

export function removeDrawings(places: readonly number[]): void {
  const drawings = state.puzzle.value.drawings?.filter((_, at) => !places.includes(at));
  edit({ drawings }, `removed ${counted(places.length, "drawing")}`);
}

let reworded: { key: string; puzzle: Puzzle } | undefined;

/** Typing in one field is one step of undo. */
export function reword(key: string, text: string): void {
  const [before, { metadata }] = [state.drafts.value, state.puzzle.value];
  if (!edit({ metadata: { ...metadata, [key]: text } })) return;
  if (reworded?.key === key && reworded.puzzle === before.present) joinUndo(before);
  reworded = { key, puzzle: state.puzzle.value };
}
