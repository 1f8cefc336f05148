// Unsaved work, written at every change and kept apart from the library.

import { computed, effect, signal } from "@preact/signals";
import { newId } from "../../storage/ids";
import * as state from "../model/state";
import { storable, type Work } from "../model/work";
import { destroyOffer, type Offer, putOffer, watchOffers, withdraw } from "./offers";
import { currentPlace, goToPlace } from "./place";
import { FORMAT, keepTime } from "./projects";
import { resumeProject } from "./resume";
import { remove, storeFault, write } from "./store";
import { ownSlot } from "./tabs";

const hasStarted = signal(false);
/** How many writes are due or under way. */
const writing = signal(0);

export const autosaveStatus = computed(() => {
  if (storeFault.value) return "unavailable";
  if (!hasStarted.value) return "checking";
  if (!state.isAtRisk.value) return "ready";
  return writing.value > 0 ? "saving" : "saved";
});

/** The open work's place. It is noted only once a change is complete, so work that was just replaced still has its own. */
let place = currentPlace();
let isDue = false;

function recordOf(work: Work): Record<string, unknown> {
  return { format: FORMAT, saved: new Date().toISOString(), work: storable(work), place };
}

async function flush(): Promise<boolean> {
  place = currentPlace();
  if (state.isAtRisk.peek()) return write("autosaves", ownSlot, recordOf(state.currentWork())).catch(() => false);
  const id = state.projectId.peek();
  if (id) keepTime(id, state.seconds.peek());
  return remove("autosaves", ownSlot);
}

/** One write for all that one action changes. */
function flushSoon(): void {
  if (isDue) return;
  isDue = true;
  writing.value = writing.peek() + 1;
  queueMicrotask(() => {
    isDue = false;
    void flush().finally(() => {
      writing.value -= 1;
    });
  });
}

/** Restored work belongs to no project, so saving it cannot replace one. */
export async function restore(offer: Offer): Promise<void> {
  state.open(offer.work, "Play");
  state.markSaved(undefined);
  goToPlace(offer.record.place, offer.work);
  withdraw(offer);
  if (offer.lost.length > 0) state.say(`restored, but its ${offer.lost.join(" and ")} could not be read`, true);
  if (await flush()) await destroyOffer(offer);
}

export async function startAutosave(): Promise<void> {
  state.putAside.subscribe((work) => work && void putOffer(newId(), recordOf(work)));
  state.timeLeft.subscribe((left) => left && keepTime(left.id, left.seconds));
  effect(() => {
    // The clock and the cursor are saved with each change, and when the page is hidden.
    void [state.currentWork(), state.isAtRisk.value, state.paused.value, state.space.value];
    flushSoon();
  });
  document.addEventListener("visibilitychange", () => document.hidden && void flush());
  addEventListener("beforeunload", (event) => {
    if (state.isAtRisk.peek() && autosaveStatus.peek() === "unavailable") event.preventDefault();
  });
  await Promise.all([watchOffers(), resumeProject()]);
  hasStarted.value = true;
}
