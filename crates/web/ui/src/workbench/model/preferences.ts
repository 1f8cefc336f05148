import { signal } from "@preact/signals";
import { isRecord } from "../../shared/checks";

const KEY = "levelwright-workbench";
export const ZOOMS = [75, 100, 125, 150, 175, 200];
export const DETAILS = ["off", "counts", "digits"];

const USUAL = {
  zoom: 100,
  detail: "digits",
  conflicts: true,
  counts: true,
  matching: true,
  prune: false,
  scratch: false,
};
export type Preferences = typeof USUAL;

function stored(): Preferences {
  try {
    const value: unknown = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (!isRecord(value)) return USUAL;
    const fits = (it: unknown, usual: unknown): boolean =>
      typeof it === typeof usual && [true, false, ...ZOOMS, ...DETAILS].includes(it as string);
    const entries = Object.entries(USUAL).map(([name, usual]) => [
      name,
      fits(value[name], usual) ? value[name] : usual,
    ]);
    return Object.fromEntries(entries);
  } catch {
    return USUAL;
  }
}

export const preferences = signal(stored());

export function prefer(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: 1, ...preferences.value }));
  } catch {
    // They still hold for this tab.
  }
}
