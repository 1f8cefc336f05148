// Saved projects.

import { signal } from "@preact/signals";
import { formatFault, isRecord } from "../../shared/checks";
import { counted } from "../../shared/words";
import { newId } from "../../storage/ids";
import { quick } from "../engine/quick";
import type { Puzzle } from "../engine/types";
import * as state from "../model/state";
import { readWork, storable, titleOf } from "../model/work";
import { DAYS_IN_BIN, hasExpired, read, readAll, remove, storeFault, write } from "./store";

/** Of a project, an autosave and a library file. */
export const FORMAT = 1;
export const MAX_TAGS = 12;
export const MAX_TAG_LENGTH = 30;

export interface Project {
  format: number;
  id: string;
  tags: string[];
  /** An ISO time. */
  saved: string;
  solved: boolean;
  /** When it went into the bin. */
  deleted?: string | undefined;
  /** The rest of it is checked when the project is opened. */
  work: { puzzle: Puzzle; seconds?: unknown };
}

export const projects = signal<readonly Project[]>([]);
export const binned = signal<readonly Project[]>([]);
/** Records that this release cannot read. They are never changed, and go into an export of the whole library. */
export const unreadable = signal<readonly unknown[]>([]);

export function checkFormat(value: unknown): asserts value is Record<string, unknown> {
  if (!isRecord(value)) throw new Error("it is not a JSON object");
  const fault = formatFault(value);
  if (fault) throw new Error(`it ${fault}`);
}

export function readProject(value: unknown): Project {
  checkFormat(value);
  const { id, tags, work } = value;
  // One spelling of a time, since projects are sorted by it as text.
  const saved = typeof value.saved === "string" && new Date(value.saved).toJSON();
  const hasTags = Array.isArray(tags) && tags.every((it) => typeof it === "string");
  if (typeof id !== "string" || !saved || !hasTags || !isRecord(work)) {
    throw new Error("it needs an id, tags, the time that it was saved and its work");
  }
  const puzzle = quick.validate(work.puzzle);
  const [solved, deleted] = [value.solved === true, typeof value.deleted === "string" ? value.deleted : undefined];
  return { format: FORMAT, id, tags: tagsOf(tags), saved, solved, deleted, work: { ...work, puzzle } };
}

function tagsOf(texts: string[]): string[] {
  const tags = [...new Set(texts.map((it) => it.trim().toLowerCase()).filter(Boolean))];
  if (tags.length > MAX_TAGS || tags.some((it) => it.length > MAX_TAG_LENGTH)) {
    throw new Error(`a project takes up to ${MAX_TAGS} tags of ${MAX_TAG_LENGTH} characters`);
  }
  return tags;
}

export async function refresh(): Promise<void> {
  const [whole, unread]: [Project[], unknown[]] = [[], []];
  for (const value of (await readAll("projects")).values()) {
    try {
      whole.push(readProject(value));
    } catch {
      unread.push(value);
    }
  }
  whole.sort((a, b) => b.saved.localeCompare(a.saved));
  projects.value = whole.filter((it) => !it.deleted);
  binned.value = whole.filter((it) => it.deleted && !hasExpired(it.deleted));
  for (const { id, deleted } of whole) if (hasExpired(deleted)) void remove("projects", id);
  unreadable.value = unread;
}

/** Names the storage's fault and what follows from it, for as long as the fault lasts. */
function sayOfFault(consequence: string): void {
  const fault = storeFault.value;
  if (fault) state.say(fault + consequence, true, () => storeFault.value === fault);
}

/** Writes projects and says `news`, or that they are only in memory. */
export async function put(list: Project[], news: string): Promise<boolean> {
  let isStored = true;
  for (const project of list) isStored = (await write("projects", project.id, project)) && isStored;
  await refresh();
  if (isStored) state.say(news);
  else sayOfFault(": this is kept only until the tab closes, so export it");
  return isStored;
}

/** When the open project was saved, as this tab knows it. */
let knownSaving = "";
/** The saves that have been asked for. Each waits for the one before, which may be what makes the project. */
let saving: Promise<unknown> = Promise.resolve();

/** Saves the open puzzle. If another tab has changed its project meanwhile, both versions are kept. */
export function save(): Promise<void> {
  const saved = saving.then(saveNow);
  saving = saved.catch(() => undefined);
  return saved;
}

async function saveNow(): Promise<void> {
  const [work, openId, opening] = [state.currentWork(), state.projectId.value, state.opened.peek()];
  await refresh();
  const old = projects.value.find((it) => it.id === openId);
  const isContested = old !== undefined && old.saved !== knownSaving;
  const [id, stored] = [old && !isContested ? old.id : newId(), storable(work)];
  const saved = new Date().toISOString();
  const solved = quick.view(stored.puzzle).won;
  const project = { format: FORMAT, id, tags: old?.tags ?? [], saved, solved, work: stored };
  // Another puzzle may have been opened meanwhile, and is not this project.
  const isOpen = (): boolean => state.opened.peek() === opening;
  if (isOpen()) [state.projectId.value, knownSaving] = [id, saved];
  const news = isContested
    ? "another tab changed this project, so yours was saved as a new one"
    : "saved in the library";
  if ((await put([project], news)) && isOpen()) state.markSaved(work);
}

export const savingInHand = (): string => knownSaving;

/** Time is no change that needs saving: it goes into the project by itself, unless another tab has saved that since. */
export function keepTime(id: string, seconds: number): void {
  const known = knownSaving;
  const keep = async (): Promise<void> => {
    const project = readProject(await read("projects", id));
    if (storeFault.value || project.saved !== known || project.work.seconds === seconds) return;
    await write("projects", id, { ...project, work: { ...project.work, seconds } });
  };
  saving = saving.then(keep).catch(() => undefined);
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

/** Moves projects into the bin, as they are stored now. */
export async function bin(list: Project[]): Promise<void> {
  await refresh();
  const deleted = new Date().toISOString();
  const found = projects.value.filter(({ id }) => list.some((it) => it.id === id));
  if (list.some((it) => it.id === state.projectId.value)) state.markSaved(undefined);
  const news = `deleted ${counted(found.length, "project")}; see Deleted, below, for ${DAYS_IN_BIN} days`;
  await put(
    found.map((it) => ({ ...it, deleted })),
    news,
  );
}

export async function bringBack(project: Project): Promise<void> {
  await put([{ ...project, deleted: undefined }], `brought back ${titleOf(project.work.puzzle)}`);
}

export async function destroy(list: readonly Project[]): Promise<void> {
  const outcomes = await Promise.all(list.map(({ id }) => remove("projects", id)));
  await refresh();
  const left = outcomes.filter((isGone) => !isGone).length;
  if (left > 0) sayOfFault(`, so ${left} could not be deleted`);
  else state.say("deleted for good");
}
