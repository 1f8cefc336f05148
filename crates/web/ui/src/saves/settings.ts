import { signal } from "@preact/signals";
import { isRecord } from "../shared/checks";
import type { Kind } from "../storage/shelf";
import { saves } from "./store";

const KEY = "settings";

const DEFAULTS = {
  muted: false,
  /** Say at once when Lights Out or Pig can no longer be won. */
  warnOfDeadEnds: true,
  /** The same for number grids, where it gives away a wrong digit. */
  warnOfWrongDigits: false,
  /** The locale of pack names; empty for the browser's. */
  locale: "",
  tutorialSeen: false,
};

export type Settings = typeof DEFAULTS;

export const settings = signal<Settings>(DEFAULTS);

function isReadable(value: unknown): boolean {
  if (!isRecord(value) || value.format !== 1) return false;
  return Object.entries(DEFAULTS).every(([name, usual]) => !(name in value) || typeof value[name] === typeof usual);
}

const KIND: Kind<Partial<Settings> & { format: 1 }> = { isReadable, merge: (stored, ours) => ({ ...stored, ...ours }) };

async function refresh(): Promise<void> {
  settings.value = { ...DEFAULTS, ...(await saves.load(KEY, KIND)) };
}

/** Loads the settings, and from then on follows other tabs. */
export function watchSettings(): Promise<void> {
  saves.watch(KEY, refresh);
  return refresh();
}

export function changeSettings(change: Partial<Settings>): void {
  settings.value = { ...settings.peek(), ...change };
  void saves.save(KEY, KIND, { format: 1, ...change });
}
