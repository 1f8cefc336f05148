// Where in the workbench some work was left, so that it comes back there.

import { batch } from "@preact/signals";
import { isCount, isRecord } from "../../shared/checks";
import { MODES, type Mode } from "../model/marks";
import * as state from "../model/state";
import type { Work } from "../model/work";

export interface Place {
  space: state.Space;
  mode: Mode;
  cursor: number;
}

let lastAtBoard: state.Space = "Set";
state.space.subscribe((space) => {
  if (space !== "Library" && space !== "Generate") lastAtBoard = space;
});

/** The lists show no puzzle, so from there the place is the last workspace that did. */
export function currentPlace(): Place {
  return { space: lastAtBoard, mode: state.mode.peek(), cursor: state.cursor.peek() };
}

function wasPlayed({ journal, puzzle }: Work): boolean {
  const hasMoves = journal.lines.some(({ history }) => history.past.length + history.future.length > 0);
  return hasMoves || journal.lines.length > 1 || puzzle.fog !== undefined;
}

/** Returns to a stored place. The first release stored none, so there the work itself decides. */
export function goToPlace(place: unknown, work: Work): void {
  const { space, mode, cursor } = isRecord(place) ? place : ({} as Record<string, unknown>);
  batch(() => {
    state.space.value = state.SPACES.find((it) => it === space) ?? (wasPlayed(work) ? "Play" : "Set");
    state.mode.value = MODES.find((it) => it === mode) ?? "values";
    if (isCount(cursor) && cursor < work.puzzle.size ** 2) state.pick([cursor]);
  });
}
