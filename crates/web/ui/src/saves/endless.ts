import { isCount, isRecord } from "../shared/checks";
import { load, update } from "./store";

export const ENDLESS = "endless/";

export interface Endless {
  format: 1;
  /** The dice of the run in hand. */
  seed: number;
  best: number;
}

export function isEndless(value: unknown): value is Endless {
  return isRecord(value) && value.format === 1 && isCount(value.seed) && isCount(value.best);
}

function freshSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

/** Keeps `score` if it is the best, and with `newRun` changes the dice. */
export function recordRun(game: string, score: number, newRun: boolean): Promise<void> {
  return update<Endless>(ENDLESS + game, isEndless, (old) => ({
    format: 1,
    seed: old && !newRun ? old.seed : freshSeed(),
    best: Math.max(old?.best ?? 0, score),
  }));
}

export function loadEndless(game: string): Promise<Endless | undefined> {
  return load<Endless>(ENDLESS + game, isEndless);
}
