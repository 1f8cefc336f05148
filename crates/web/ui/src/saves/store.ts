// Records in IndexedDB. One that cannot be read is never touched: its successor goes in `KEY~1`, then `KEY~2`.

import { signal } from "@preact/signals";
import { openDB } from "idb";
import { notify } from "../shared/notices";

const STORE = "saves";

/** Whether a stored value is one that this release understands. */
export type Reader = (value: unknown) => boolean | Promise<boolean>;

/** The key that changed last, in this tab or another. It is a new object each time. */
export const changed = signal({ key: "" });

/** What could not be stored. It lasts as long as the tab. */
const unsaved = new Map<string, unknown>();
const unreadable = new Map<string, unknown>();
const queues = new Map<string, Promise<unknown>>();

const otherTabs = new BroadcastChannel("levelwright-saves");
otherTabs.onmessage = (event: MessageEvent<string>) => {
  changed.value = { key: event.data };
};

const database = (async () => {
  const db = await openDB("levelwright", undefined, {
    upgrade: (fresh) => void fresh.createObjectStore(STORE),
    blocking: () => db.close(),
  });
  return db;
})().catch(cannotSave);

function cannotSave(): undefined {
  notify("This browser cannot save your progress. You can still play, and export it from Settings before you leave.");
  return undefined;
}

async function get(key: string): Promise<unknown> {
  if (unsaved.has(key)) return unsaved.get(key);
  try {
    return await (await database)?.get(STORE, key);
  } catch {
    // What is stored is unknown now, so this key stays in memory rather than risk overwriting it.
    unsaved.set(key, undefined);
    return cannotSave();
  }
}

/** Writes unless another tab has changed the record since it read as `expected`. */
async function swap(key: string, expected: unknown, value: unknown): Promise<boolean> {
  try {
    const transaction = unsaved.has(key) ? undefined : (await database)?.transaction(STORE, "readwrite");
    if (transaction) {
      transaction.done.catch(() => undefined);
      const stored: unknown = await transaction.store.get(key);
      if (JSON.stringify(stored) !== JSON.stringify(expected)) return false;
      await Promise.all([transaction.store.put(value, key), transaction.done]);
      return true;
    }
  } catch {
    cannotSave();
  }
  unsaved.set(key, value);
  return true;
}

async function find<T>(key: string, isReadable: Reader): Promise<{ slot: string; value: T | undefined }> {
  for (let attempt = 0; ; attempt++) {
    const slot = attempt === 0 ? key : `${key}~${attempt}`;
    const value = await get(slot);
    if (value === undefined || (await isReadable(value))) return { slot, value: value as T | undefined };
    unreadable.set(slot, value);
    notify("A save could not be read. It is kept as it was, and is included when you export your progress.");
  }
}

export async function load<T>(key: string, isReadable: Reader): Promise<T | undefined> {
  await queues.get(key);
  return (await find<T>(key, isReadable)).value;
}

/** Changes a record without losing what another tab writes meanwhile. `change` returns undefined to leave it. */
export function update<T>(
  key: string,
  isReadable: Reader,
  change: (old: T | undefined) => T | undefined | Promise<T | undefined>,
): Promise<void> {
  const job = async (): Promise<void> => {
    for (;;) {
      const { slot, value } = await find<T>(key, isReadable);
      const next = await change(value);
      if (next === undefined || JSON.stringify(next) === JSON.stringify(value)) return;
      if (await swap(slot, value, next)) break;
    }
    changed.value = { key };
    otherTabs.postMessage(key);
  };
  const done = (queues.get(key) ?? Promise.resolve()).then(job);
  queues.set(
    key,
    done.catch(() => undefined),
  );
  return done;
}

export async function keysUnder(prefix: string): Promise<string[]> {
  await Promise.all(queues.values());
  const stored = await database.then((db) => db?.getAllKeys(STORE)).catch(cannotSave);
  const keys = [...(stored ?? []), ...unsaved.keys()].map((key) => String(key).replace(/~\d+$/, ""));
  return [...new Set(keys)].filter((key) => key.startsWith(prefix));
}

/** The records met so far that could not be read. */
export function keptRecords(): Record<string, unknown> {
  return Object.fromEntries(unreadable);
}
