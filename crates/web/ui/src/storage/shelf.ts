// Stored records, for the player and the workbench alike. A write starts at once, and is merged with what other tabs
// wrote. What the browser will not take stays in memory, and is offered to it again until it does.

import { signal } from "@preact/signals";
import { type Connection, isFull } from "./connection";
import { Unwritten } from "./unwritten";

/** A kind of record. */
export interface Kind<T> {
  /** A record that fails this is never touched: its successor goes in `KEY~1`, then `KEY~2`. */
  isReadable(value: unknown): boolean | Promise<boolean>;
  /** What to keep of two versions. Merging the same one in again must change nothing. */
  merge(stored: T, ours: T): T | Promise<T>;
}

export type Fault = "full" | "unavailable";

interface Found {
  slot: string;
  stored: unknown;
  /** Set when what is stored could not be seen. */
  fault?: Fault;
}

const RETRY_MS = 3000;

const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
const faultOf = (error: unknown): Fault => (isFull(error) ? "full" : "unavailable");

let hasAskedToPersist = false;

/** Without this, a browser may clear a site's storage to make room. */
function askToPersist(): void {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => undefined);
  hasAskedToPersist = true;
}

export class Shelf {
  /** Why some record is not stored, for as long as that is so. */
  readonly fault = signal<Fault>();
  /** The records met so far that could not be read. */
  readonly unreadable = signal<Record<string, unknown>>({});
  private readonly unwritten: Unwritten;
  private readonly failed = new Map<string, { fault: Fault; value: unknown; retry(): Promise<unknown> }>();
  private readonly queues = new Map<string, Promise<unknown>>();
  private readonly watchers = new Set<(key?: string) => void>();
  private readonly otherTabs: BroadcastChannel;
  private retryTimer = 0;

  constructor(
    private readonly connection: Connection,
    private readonly store: string,
  ) {
    const name = `${connection.name}-${store}`;
    this.unwritten = new Unwritten(name);
    this.otherTabs = new BroadcastChannel(name);
    this.otherTabs.onmessage = (event: MessageEvent<string>) => this.tell(event.data);
    // A tab that slept may have missed messages.
    document.addEventListener("visibilitychange", () => document.hidden || this.tell());
  }

  /** Hears of changes in any tab to keys that start with `prefix`. With no key, any of them may have changed. */
  watch(prefix: string, listener: (key?: string) => void): () => void {
    const watcher = (key?: string): void => void ((key ?? prefix).startsWith(prefix) && listener(key));
    this.watchers.add(watcher);
    return () => void this.watchers.delete(watcher);
  }

  load<T>(key: string, kind: Kind<T>): Promise<T | undefined> {
    const settled = (this.queues.get(key) ?? Promise.resolve()).then(() => this.settle(key, kind));
    const done = settled.catch(() => undefined);
    this.queues.set(key, done);
    return settled;
  }

  /** Merges `value` in, or with null removes the record. Says whether that was stored for good. */
  async save<T>(key: string, kind: Kind<T>, value: T | null): Promise<boolean> {
    this.unwritten.set(key, [...this.unwritten.of(key), value]);
    await this.load(key, kind);
    return !this.failed.has(key);
  }

  async keys(prefix = ""): Promise<string[]> {
    await Promise.all(this.queues.values());
    const stored = await this.connection.use((database) => database.getAllKeys(this.store)).catch(() => []);
    const keys = [...stored, ...this.unwritten.keys()].map((key) => String(key).replace(/~\d+$/, ""));
    return [...new Set(keys)].filter((key) => key.startsWith(prefix));
  }

  async loadAll<T>(prefix: string, kind: Kind<T>): Promise<Map<string, T>> {
    const keys = await this.keys(prefix);
    const values = await Promise.all(keys.map((key) => this.load(key, kind)));
    return new Map(keys.flatMap((key, at): [string, T][] => (values[at] === undefined ? [] : [[key, values[at]]])));
  }

  /** The keys of the records that only this tab has. */
  onlyInMemory(): string[] {
    return [...this.failed].flatMap(([key, { value }]) => (value === undefined ? [] : key));
  }

  /** Writes whatever is unwritten under a key, and returns the record as it then is. */
  private async settle<T>(key: string, kind: Kind<T>): Promise<T | undefined> {
    const ours = this.unwritten.of(key) as (T | null)[];
    for (;;) {
      const found = await this.find(key, kind);
      let value = found.stored as T | undefined;
      for (const next of ours) {
        if (next === null) value = undefined;
        else value = value === undefined ? next : await kind.merge(value, next);
      }
      const isChanged = ours.length > 0 && !isSame(value, found.stored);
      const outcome = found.fault ?? (isChanged ? await this.swap(found, value) : "stored");
      if (outcome === "raced") continue;

      const failure = this.failed.get(key);
      const held = outcome !== "stored" && ours.length > 0 ? [value ?? null] : [];
      this.unwritten.set(key, [...held, ...this.unwritten.of(key).slice(ours.length)]);
      if (outcome === "stored") this.failed.delete(key);
      else this.failed.set(key, { fault: outcome, value, retry: () => this.load(key, kind) });
      this.followFailures();
      if (outcome === "stored" && isChanged) this.otherTabs.postMessage(key);
      if (failure ? outcome === "stored" || !isSame(value, failure.value) : isChanged) this.tell(key);
      return value;
    }
  }

  private async find<T>(key: string, kind: Kind<T>): Promise<Found> {
    for (let attempt = 0; ; attempt++) {
      const slot = attempt === 0 ? key : `${key}~${attempt}`;
      let stored: unknown;
      try {
        stored = await this.connection.use((database) => database.get(this.store, slot));
      } catch (error) {
        return { slot, stored: undefined, fault: faultOf(error) };
      }
      if (stored === undefined || (await kind.isReadable(stored))) return { slot, stored };
      this.unreadable.value = { ...this.unreadable.peek(), [slot]: stored };
    }
  }

  /** Writes unless another tab has changed the record since it was found. */
  private swap({ slot, stored }: Found, value: unknown): Promise<"stored" | "raced" | Fault> {
    askToPersist();
    const swapped = this.connection.use(async (database) => {
      const { store, done } = database.transaction(this.store, "readwrite");
      done.catch(() => undefined);
      if (!isSame(await store.get(slot), stored)) return "raced";
      await Promise.all([value === undefined ? store.delete(slot) : store.put(value, slot), done]);
      return "stored";
    });
    return swapped.catch(faultOf);
  }

  private followFailures(): void {
    const [first] = this.failed.values();
    this.fault.value = first?.fault;
    if (!first || this.retryTimer) return;
    this.retryTimer = window.setTimeout(async () => {
      for (const { retry } of [...this.failed.values()]) await retry().catch(() => undefined);
      this.retryTimer = 0;
      this.followFailures();
    }, RETRY_MS);
  }

  private tell(key?: string): void {
    for (const watcher of [...this.watchers]) watcher(key);
  }
}
