import { isCount, isRecord } from "../shared/checks";
import type { Kind } from "../storage/shelf";
import { saves } from "./store";

export const ENDLESS = "endless/";

export interface Endless {
  format: 1;
  /** The dice of the run in hand. */
  seed: number;
  /** How many runs came before it, so that a tab which shows an older run cannot end a newer one. */
  run?: number;
  best: number;
}

export function isEndless(value: unknown): value is Endless {
  return isRecord(value) && value.format === 1 && [value.seed, value.best, value.run ?? 0].every(isCount);
}

const KIND: Kind<Endless> = {
  isReadable: isEndless,
  merge: (stored, ours) => ({
    ...((ours.run ?? 0) > (stored.run ?? 0) ? ours : stored),
    best: Math.max(stored.best, ours.best),
  }),
};

function freshRun(best: number): Endless {
  return { format: 1, seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0, best };
}

/** Keeps `score` if it is the best. A game with no run in hand gets one. */
export function recordScore(game: string, score: number): Promise<boolean> {
  return saves.save(ENDLESS + game, KIND, freshRun(score));
}

/** Changes the dice, unless another tab has already left this run behind. */
export function endRun(game: string, { run = 0 }: Endless, score: number): Promise<boolean> {
  return saves.save(ENDLESS + game, KIND, { ...freshRun(score), run: run + 1 });
}

export function loadEndless(game: string): Promise<Endless | undefined> {
  return saves.load(ENDLESS + game, KIND);
}
