// The workbench's own database. What it will not take is held in memory, for as long as the tab lasts.

import { signal } from "@preact/signals";
import { openDB } from "idb";

export type Shelf = "projects" | "autosaves";

const MOST_IN_MEMORY = 100;
const MISSING = "this browser's storage is unavailable";

/** Why the last write was not stored. */
export const storeFault = signal("");

const held = { projects: new Map<string, unknown>(), autosaves: new Map<string, unknown>() };

const database = (async () => {
  const db = await openDB("levelwright-workbench", undefined, {
    upgrade(fresh) {
      fresh.createObjectStore("projects");
      fresh.createObjectStore("autosaves");
    },
    blocking: () => db.close(),
  });
  return db;
})();
database.catch(report);

function report(error: unknown): void {
  const isFull = error instanceof Error && error.name === "QuotaExceededError";
  storeFault.value = isFull ? "this browser's storage is full" : MISSING;
}

export const isOnlyInMemory = (id: string): boolean => held.projects.has(id);

export async function readAll(shelf: Shelf): Promise<Map<string, unknown>> {
  try {
    const { store } = (await database).transaction(shelf);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
    return new Map([...keys.map((key, at): [string, unknown] => [String(key), values[at]]), ...held[shelf]]);
  } catch (error) {
    report(error);
    return new Map(held[shelf]);
  }
}

/** Whether it was stored for good. Throws if memory has no room for it either. */
export async function write(shelf: Shelf, id: string, value: unknown): Promise<boolean> {
  try {
    await (await database).put(shelf, value, id);
    held[shelf].delete(id);
    if (held.projects.size + held.autosaves.size === 0) storeFault.value = "";
    return true;
  } catch (error) {
    report(error);
    if (held[shelf].size >= MOST_IN_MEMORY && !held[shelf].has(id)) {
      throw new Error(`${storeFault.value}, and this tab holds ${MOST_IN_MEMORY} projects; export and delete some`);
    }
    held[shelf].set(id, value);
    return false;
  }
}

export async function remove(shelf: Shelf, id: string): Promise<void> {
  held[shelf].delete(id);
  await database.then((db) => db.delete(shelf, id)).catch(report);
}

export const newId = (): string =>
  [...crypto.getRandomValues(new Uint32Array(3))].map((it) => it.toString(36)).join("");
