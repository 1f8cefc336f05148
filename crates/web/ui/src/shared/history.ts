import { isRecord } from "./checks";

/** Undo and redo over immutable moments. */
export interface History<T> {
  readonly past: readonly T[];
  readonly present: T;
  readonly future: readonly T[];
}

export const MAX_MOMENTS = 500;

export function begin<T>(present: T): History<T> {
  return { past: [], present, future: [] };
}

export function advance<T>(history: History<T>, next: T): History<T> {
  if (next === history.present) return history;
  return { past: [...history.past, history.present].slice(1 - MAX_MOMENTS), present: next, future: [] };
}

/** Steps back, or with a negative count forward, as far as there are moments. */
export function travel<T>(history: History<T>, back: number): History<T> {
  const all = [...history.past, history.present, ...history.future];
  const at = Math.max(0, Math.min(all.length - 1, history.past.length - back));
  return at === history.past.length
    ? history
    : { past: all.slice(0, at), present: all[at] as T, future: all.slice(at + 1) };
}

/** The moments that stand, oldest first. */
export function timeline<T>(history: History<T>): T[] {
  return [...history.past, history.present];
}

export function isHistory<T>(value: unknown, isMoment: (moment: unknown) => moment is T): value is History<T> {
  if (!isRecord(value) || !Array.isArray(value.past) || !Array.isArray(value.future)) return false;
  const all = [...value.past, value.present, ...value.future];
  return all.length <= MAX_MOMENTS && all.every(isMoment);
}
