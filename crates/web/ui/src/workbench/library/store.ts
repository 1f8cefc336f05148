// The workbench's records, on the shelves that it has in common with the player.

import { computed } from "@preact/signals";
import { isCount, isRecord } from "../../shared/checks";
import { Connection } from "../../storage/connection";
import { type Kind, Shelf } from "../../storage/shelf";

export type ShelfName = "projects" | "autosaves";

const MOST_IN_MEMORY = 100;
/** How long what was deleted can be brought back. */
export const DAYS_IN_BIN = 30;

const connection = new Connection("levelwright-workbench", ["projects", "autosaves"]);
const shelves = { projects: new Shelf(connection, "projects"), autosaves: new Shelf(connection, "autosaves") };

/** Why something is not stored, for as long as that is so. */
export const storeFault = computed(() => {
  const fault = shelves.projects.fault.value ?? shelves.autosaves.fault.value;
  return fault ? `this browser's storage is ${fault}` : "";
});

const revisionOf = (record: unknown): number => (isRecord(record) && isCount(record.revision) ? record.revision : 0);

/** Its users check each record, and write only those that they could read. A write that comes late changes nothing. */
const KIND: Kind<unknown> = {
  isReadable: () => true,
  merge: (stored, ours) => (revisionOf(stored) > revisionOf(ours) ? stored : ours),
};

/** The revision of each record as this tab last read or wrote it. */
const revisions = new Map<string, number>();

function noteRevision(id: string, record: unknown): void {
  revisions.set(id, Math.max(revisions.get(id) ?? 0, revisionOf(record)));
}

export const isOnlyInMemory = (id: string): boolean => shelves.projects.onlyInMemory().includes(id);

export const watch = (shelf: ShelfName, listener: (id?: string) => void): (() => void) =>
  shelves[shelf].watch("", listener);

export const idsOn = (shelf: ShelfName): Promise<string[]> => shelves[shelf].keys();

export async function read(shelf: ShelfName, id: string): Promise<unknown> {
  const record = await shelves[shelf].load(id, KIND);
  noteRevision(id, record);
  return record;
}

export async function readAll(shelf: ShelfName): Promise<Map<string, unknown>> {
  const all = await shelves[shelf].loadAll("", KIND);
  for (const [id, record] of all) noteRevision(id, record);
  return all;
}

/** Whether it was stored for good. Throws if memory has no room for it either. */
export async function write(shelf: ShelfName, id: string, value: object): Promise<boolean> {
  const held = shelves[shelf].onlyInMemory();
  if (held.length >= MOST_IN_MEMORY && !held.includes(id)) {
    throw new Error(`${storeFault.value}, and this tab holds ${MOST_IN_MEMORY} projects; export and delete some`);
  }
  const record = { ...value, revision: (revisions.get(id) ?? 0) + 1 };
  noteRevision(id, record);
  return shelves[shelf].save(id, KIND, record);
}

export const remove = (shelf: ShelfName, id: string): Promise<boolean> => shelves[shelf].save(id, KIND, null);

/** Whether a record's `deleted` time is so long ago that it goes for good. */
export function hasExpired(deleted: string | undefined): boolean {
  return deleted !== undefined && Date.now() - Date.parse(deleted) > DAYS_IN_BIN * 86_400_000;
}
