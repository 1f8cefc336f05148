// Unsaved work, kept apart from the library. Each visit has a slot of its own, so that none overwrites another's.

import { effect, signal } from "@preact/signals";
import * as state from "../model/state";
import { readWork, storable, type Work } from "../model/work";
import { checkFormat, FORMAT } from "./projects";
import { newId, readAll, remove, storeFault, write } from "./store";

const DELAY_MS = 400;
export const MOST_OFFERS = 20;

export interface Offer {
  slot: string;
  saved: string;
  work: Work;
  lost: string[];
}

export const autosaveStatus = signal<"checking" | "ready" | "saving" | "saved" | "unavailable">("checking");
/** Work that was put aside, or that other visits left. The newest is first. */
export const offers = signal<readonly Offer[]>([]);

const ownSlot = newId();
let timer = 0;
let turn = 0;

const keep = (slot: string, work: Work): Promise<boolean> =>
  write("autosaves", slot, { format: FORMAT, saved: new Date().toISOString(), work: storable(work) });

/** Offers the newest of each distinct work, up to the limit, and deletes the rest. */
function setOffers(newestFirst: readonly Offer[]): void {
  const distinct = new Map<string, Offer>();
  for (const it of newestFirst) {
    const content = JSON.stringify({ ...it.work, seconds: 0 });
    if (distinct.size < MOST_OFFERS && !distinct.has(content)) distinct.set(content, it);
    else void remove("autosaves", it.slot);
  }
  offers.value = [...distinct.values()];
}

function offerBack(work: Work | undefined): void {
  if (!work) return;
  const slot = newId();
  setOffers([{ slot, saved: new Date().toISOString(), work, lost: [] }, ...offers.peek()]);
  // The offer itself holds the work, should memory refuse it too.
  keep(slot, work).catch(() => undefined);
}

async function flush(): Promise<boolean> {
  clearTimeout(timer);
  const [mine, isAtRisk] = [++turn, state.isAtRisk.peek()];
  let isStored = true;
  if (isAtRisk) {
    isStored = await keep(ownSlot, state.currentWork()).catch(() => false);
  } else {
    await remove("autosaves", ownSlot);
    isStored = !storeFault.peek();
  }
  if (mine === turn) autosaveStatus.value = !isStored ? "unavailable" : isAtRisk ? "saved" : "ready";
  return isStored;
}

export async function discard(offer: Offer): Promise<void> {
  offers.value = offers.value.filter((it) => it !== offer);
  await remove("autosaves", offer.slot);
}

/** Restored work belongs to no project, so saving it cannot replace one. */
export async function restore(offer: Offer): Promise<void> {
  state.reopen(offer.work);
  offers.value = offers.value.filter((it) => it !== offer);
  if (offer.lost.length > 0) state.say(`restored, but its ${offer.lost.join(" and ")} could not be read`, true);
  if (await flush()) await discard(offer);
}

export async function startAutosave(): Promise<void> {
  const found: Offer[] = [];
  for (const [slot, record] of await readAll("autosaves")) {
    try {
      checkFormat(record);
      found.push({ slot, saved: String(record.saved), ...readWork(record.work) });
    } catch {
      state.say("an autosave could not be read, and was left as it is", true);
    }
  }
  setOffers(found.sort((a, b) => b.saved.localeCompare(a.saved)));
  state.putAside.subscribe(offerBack);
  effect(() => {
    // The clock is saved with each change, and when it is paused.
    void [state.currentWork(), state.paused.value];
    if (state.isAtRisk.value) autosaveStatus.value = "saving";
    turn += 1;
    clearTimeout(timer);
    timer = window.setTimeout(flush, DELAY_MS);
  });
  document.addEventListener("visibilitychange", () => document.hidden && void flush());
  addEventListener("beforeunload", (event) => {
    if (state.isAtRisk.peek() && autosaveStatus.peek() === "unavailable") event.preventDefault();
  });
}
