// A reload opens the project that the tab had open. Changes that were not saved in it are offered as usual.

import { effect } from "@preact/signals";
import { isCount, isRecord } from "../../shared/checks";
import * as state from "../model/state";
import { currentPlace, goToPlace } from "./place";
import { FORMAT, openProject, readProject, savingInHand } from "./projects";
import { read } from "./store";

const KEY = "levelwright-workbench";

async function reopen(): Promise<void> {
  const [puzzle, space] = [state.puzzle.peek(), state.space.peek()];
  const left: unknown = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  if (!isRecord(left) || left.format !== FORMAT || typeof left.project !== "string") return;
  const project = readProject(await read("projects", left.project));
  // Whatever was opened, typed or chosen meanwhile stays.
  if (project.deleted || state.puzzle.peek() !== puzzle || state.space.peek() !== space) return;
  openProject(project);
  // A page that is unloading has no time to write its clock into the project.
  if (left.saved === project.saved && isCount(left.seconds)) state.seconds.value = left.seconds;
  goToPlace(left.place, state.currentWork());
}

function note(project: string | undefined, seconds: number): void {
  const left = { format: FORMAT, project, place: currentPlace(), saved: savingInHand(), seconds };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(left));
  } catch {
    // A reload then starts blank, with the project in the library.
  }
}

export async function resumeProject(): Promise<void> {
  // A project that has gone, or cannot be read, leaves the tab blank.
  await reopen().catch(() => undefined);
  effect(() => {
    void [state.space.value, state.isUnsaved.value];
    note(state.projectId.value, state.seconds.value);
  });
}
