import { signal } from "@preact/signals";
import { isRecord } from "../../shared/checks";

const KEY = "levelwright-workbench";
const FORMAT = 1;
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
  autoCheck: false,
};
export type Preferences = typeof USUAL;

function stored(): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return isRecord(value) ? value : {};
  } catch {
    return {};
  }
}

function read(record: Record<string, unknown>): Preferences {
  const fits = (it: unknown, usual: unknown): boolean =>
    record.format === FORMAT &&
    typeof it === typeof usual &&
    [true, false, ...ZOOMS, ...DETAILS].includes(it as string);
  const entries = Object.entries(USUAL).map(([name, usual]) => [
    name,
    fits(record[name], usual) ? record[name] : usual,
  ]);
  return Object.fromEntries(entries);
}

export const preferences = signal(read(stored()));

/** A record from a later release is left as it is. Unstored, a change still holds for this tab. */
export function prefer(change: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...change };
  const old = stored();
  try {
    if (!(Number(old.format) > FORMAT))
      localStorage.setItem(KEY, JSON.stringify({ ...old, format: FORMAT, ...change }));
  } catch {
    // Storage is full or missing.
  }
}
