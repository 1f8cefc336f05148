// Which autosaves are the live work of an open tab. Each tab holds a lock on its slot, which the browser frees however
// the tab ends. A page that is not served over HTTPS has no locks, and takes every other slot for left behind.

import { newId } from "../../storage/ids";

const lockOf = (slot: string): string => `levelwright-workbench/${slot}`;

/** Each visit has a slot of its own, so that none overwrites another's. */
export const ownSlot = newId();
navigator.locks?.request(lockOf(ownSlot), () => new Promise(() => undefined)).catch(() => undefined);

export async function isLive(slot: string): Promise<boolean> {
  const locks = await navigator.locks?.query().catch(() => undefined);
  return locks?.held?.some(({ name, mode }) => name === lockOf(slot) && mode === "exclusive") ?? false;
}

export async function untilClosed(slot: string): Promise<void> {
  await navigator.locks.request(lockOf(slot), { mode: "shared" }, () => undefined);
}
