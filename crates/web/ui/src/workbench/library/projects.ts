// Saved projects, and the file that carries them between browsers.

import { signal } from "@preact/signals";
import { causeOf, isCount, isRecord } from "../../shared/checks";
import { counted } from "../../shared/words";
import { quick } from "../engine/quick";
import type { Puzzle } from "../engine/types";
import * as state from "../model/state";
import { readWork, storable, titleOf } from "../model/work";
import { newId, readAll, remove, storeFault, write } from "./store";

const FORMAT = 1;
const KIND = "levelwright-library";
export const MAX_TAGS = 12;
export const MAX_TAG_LENGTH = 30;
export const MAX_FILE_BYTES = 256 * 2 ** 20;
const MAX_FILE_PROJECTS = 5000;

export interface Project {
  format: number;
  id: string;
  tags: string[];
  /** An ISO time. */
  saved: string;
  solved: boolean;
  /** The rest of it is checked when the project is opened. */
  work: { puzzle: Puzzle };
}

export const projects = signal<readonly Project[]>([]);
/** Records that this release cannot read. They are never changed, and go into an export of the whole library. */
export const unreadable = signal<readonly unknown[]>([]);

export function checkFormat(value: unknown): asserts value is Record<string, unknown> {
  if (!isRecord(value) || !isCount(value.format) || value.format === 0) throw new Error("it has no format number");
  if (value.format > FORMAT) throw new Error(`its format ${value.format} is from a later release; upgrade Levelwright`);
}

function readProject(value: unknown): Project {
  checkFormat(value);
  const { id, tags, saved, work } = value;
  const hasTags = Array.isArray(tags) && tags.every((it) => typeof it === "string");
  if (typeof id !== "string" || typeof saved !== "string" || !hasTags || !isRecord(work)) {
    throw new Error("it needs an id, tags, the time that it was saved and its work");
  }
  const puzzle = quick.validate(work.puzzle);
  return { format: FORMAT, id, tags: tagsOf(tags), saved, solved: value.solved === true, work: { ...work, puzzle } };
}

function tagsOf(texts: string[]): string[] {
  const tags = [...new Set(texts.map((it) => it.trim().toLowerCase()).filter(Boolean))];
  if (tags.length > MAX_TAGS || tags.some((it) => it.length > MAX_TAG_LENGTH)) {
    throw new Error(`a project takes up to ${MAX_TAGS} tags of ${MAX_TAG_LENGTH} characters`);
  }
  return tags;
}

export async function refresh(): Promise<void> {
  const [read, unread]: [Project[], unknown[]] = [[], []];
  for (const value of (await readAll("projects")).values()) {
    try {
      read.push(readProject(value));
    } catch {
      unread.push(value);
    }
  }
  projects.value = read.sort((a, b) => b.saved.localeCompare(a.saved));
  unreadable.value = unread;
}

/** Writes projects and says `news`, or that they are only in memory. */
async function put(list: Project[], news: string): Promise<boolean> {
  let isStored = true;
  for (const project of list) isStored = (await write("projects", project.id, project)) && isStored;
  await refresh();
  state.say(isStored ? news : `${storeFault.value}: this is kept only until the tab closes, so export it`, !isStored);
  return isStored;
}

/** When the open project was saved, as this tab knows it. */
let knownSaving = "";

/** Saves the open puzzle. If another tab has changed its project meanwhile, both versions are kept. */
export async function save(): Promise<void> {
  const work = state.currentWork();
  await refresh();
  const old = projects.value.find((it) => it.id === state.projectId.value);
  const isContested = old !== undefined && old.saved !== knownSaving;
  const [id, stored] = [old && !isContested ? old.id : newId(), storable(work)];
  knownSaving = new Date().toISOString();
  const solved = quick.view(stored.puzzle).won;
  const project = { format: FORMAT, id, tags: old?.tags ?? [], saved: knownSaving, solved, work: stored };
  state.projectId.value = id;
  const news = isContested
    ? "another tab changed this project, so yours was saved as a new one"
    : "saved in the library";
  if (await put([project], news)) state.markSaved(work);
}

export function openProject(project: Project): void {
  const { work, lost } = readWork(project.work);
  knownSaving = project.saved;
  // A damaged project is left as it is: saving makes a new one.
  state.open(work, "Play", lost.length > 0 ? undefined : project.id);
  if (lost.length > 0)
    state.say(`the ${lost.join(" and ")} could not be read; the puzzle and its digits are whole`, true);
}

export async function retag(id: string, text: string): Promise<void> {
  const tags = tagsOf(text.split(","));
  await refresh();
  const tagged = projects.value.filter((it) => it.id === id).map((it) => ({ ...it, tags }));
  await put(tagged, "tags saved");
}

export async function duplicate(list: Project[]): Promise<void> {
  const copy = (it: Project): Project => {
    const { puzzle } = it.work;
    const renamed = { ...puzzle, metadata: { ...puzzle.metadata, title: `${titleOf(puzzle)} (copy)` } };
    return { ...it, id: newId(), saved: new Date().toISOString(), work: { ...it.work, puzzle: renamed } };
  };
  await put(list.map(copy), `duplicated ${counted(list.length, "project")}`);
}

export async function destroy(list: Project[]): Promise<void> {
  for (const { id } of list) await remove("projects", id);
  if (list.some((it) => it.id === state.projectId.value)) state.markSaved(undefined);
  await refresh();
  const left = list.filter(({ id }) => projects.value.some((it) => it.id === id)).length;
  state.say(
    left ? `${storeFault.value}, so ${left} could not be deleted` : `deleted ${counted(list.length, "project")}`,
    left > 0,
  );
}

export function libraryFile(list: readonly unknown[]): Blob {
  return new Blob([JSON.stringify({ kind: KIND, format: FORMAT, projects: list })], { type: "application/json" });
}

/** Adds a file's projects. It replaces nothing: one that differs from its namesake here comes in beside it. */
export async function importLibrary(text: string): Promise<void> {
  const file: unknown = JSON.parse(text);
  if (!isRecord(file) || file.kind !== KIND) throw new Error("it is not a library file; for one puzzle, use Import");
  checkFormat(file);
  if (!Array.isArray(file.projects) || file.projects.length > MAX_FILE_PROJECTS) {
    throw new Error(`it needs a list of at most ${MAX_FILE_PROJECTS} projects`);
  }
  await refresh();
  const content = (it: Project): string => JSON.stringify({ ...it, id: "" });
  const [known, fresh, faults] = [new Set(projects.value.map(content)), [] as Project[], [] as string[]];
  file.projects.forEach((value, at) => {
    try {
      const project = readProject(value);
      if (!known.has(content(project))) fresh.push({ ...project, id: newId() });
    } catch (error) {
      faults.push(`project ${at + 1}: ${causeOf(error)}`);
    }
  });
  const news = `imported ${counted(fresh.length, "project")}; ${file.projects.length - fresh.length - faults.length} already here`;
  if ((await put(fresh, news)) && faults.length > 0)
    state.say(`${news}; ${faults.length} left out (${faults[0]})`, true);
}
