// Unsaved work that was put aside, or that closed tabs left. A discarded one waits in the bin.

import { computed, signal } from "@preact/signals";
import { say } from "../model/state";
import { readWork, type Work } from "../model/work";
import { checkFormat } from "./projects";
import { hasExpired, idsOn, read, remove, watch, write } from "./store";
import { isLive, ownSlot, untilClosed } from "./tabs";

export const MOST_OFFERS = 20;

export interface Offer {
  slot: string;
  saved: string;
  /** When it went into the bin. */
  deleted: string | undefined;
  work: Work;
  lost: string[];
  /** As it is stored. */
  record: Record<string, unknown>;
}

const bySlot = signal<ReadonlyMap<string, Offer>>(new Map());
const newestFirst = computed(() => [...bySlot.value.values()].sort((a, b) => b.saved.localeCompare(a.saved)));
export const offers = computed(() => newestFirst.value.filter((it) => !it.deleted));
export const discarded = computed(() => newestFirst.value.filter((it) => it.deleted));

/** The slots of other tabs that are open. */
const awaited = new Set<string>();

function show(slot: string, offer: Offer | undefined): void {
  const next = new Map(bySlot.peek());
  if (offer) next.set(slot, offer);
  else next.delete(slot);
  bySlot.value = next;
}

function offerOf(slot: string, record: unknown): Offer | undefined {
  if (record === undefined) return undefined;
  try {
    checkFormat(record);
    const deleted = typeof record.deleted === "string" ? record.deleted : undefined;
    return { slot, saved: String(record.saved), deleted, ...readWork(record.work), record };
  } catch {
    say("an autosave could not be read, and was left as it is", true);
    return undefined;
  }
}

async function look(slot: string): Promise<void> {
  if (slot === ownSlot || awaited.has(slot)) return;
  if (await isLive(slot)) {
    awaited.add(slot);
    void untilClosed(slot).then(() => {
      awaited.delete(slot);
      return refresh([slot]);
    });
    return;
  }
  const record = await read("autosaves", slot);
  if (JSON.stringify(record) !== JSON.stringify(bySlot.peek().get(slot)?.record)) show(slot, offerOf(slot, record));
}

/** Of equal works the newest is enough. Past the limit, the oldest go into the bin. */
async function tidy(): Promise<void> {
  const [contents, jobs] = [new Set<string>(), [] as Promise<unknown>[]];
  for (const offer of offers.peek()) {
    const content = JSON.stringify({ ...offer.work, seconds: 0 });
    if (contents.has(content)) jobs.push(destroyOffer(offer));
    else if (contents.size >= MOST_OFFERS) jobs.push(discard(offer));
    else contents.add(content);
  }
  for (const offer of discarded.peek()) if (hasExpired(offer.deleted)) jobs.push(destroyOffer(offer));
  await Promise.all(jobs);
}

async function refresh(slots?: string[]): Promise<void> {
  const known = slots ?? new Set([...(await idsOn("autosaves")), ...bySlot.peek().keys()]);
  await Promise.all([...known].map(look));
  await tidy();
}

/** Offers a record at once, and stores it. The offer itself holds the work, should memory refuse it too. */
export async function putOffer(slot: string, record: Record<string, unknown>): Promise<void> {
  show(slot, offerOf(slot, record));
  await write("autosaves", slot, record).catch(() => undefined);
}

export function discard({ slot, record }: Offer): Promise<void> {
  return putOffer(slot, { ...record, deleted: new Date().toISOString() });
}

/** It comes back as the newest, or the limit could send it straight to the bin again. */
export function undiscard({ slot, record }: Offer): Promise<void> {
  const saved = offers.peek().length >= MOST_OFFERS ? new Date().toISOString() : record.saved;
  return putOffer(slot, { ...record, saved, deleted: undefined });
}

export function withdraw({ slot }: Offer): void {
  show(slot, undefined);
}

export async function destroyOffer(offer: Offer): Promise<void> {
  withdraw(offer);
  await remove("autosaves", offer.slot);
}

/** Finds the offers, and from then on follows other tabs. */
export function watchOffers(): Promise<void> {
  watch("autosaves", (slot) => {
    if (slot !== ownSlot && !awaited.has(slot ?? "")) void refresh(slot === undefined ? undefined : [slot]);
  });
  return refresh();
}
