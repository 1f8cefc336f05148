// The setter's undo history as it is stored. It has the room that the record of play leaves under the bounds.

import { isRecord } from "../../shared/checks";
import { MAX_MOMENTS } from "../../shared/history";
import type { Puzzle } from "../engine/types";
import { bytesOf, type Journal, MAX_BYTES, momentsOf } from "./journal";

/** The puzzle's earlier states, oldest first, and those that were undone. */
export interface Drafts {
  readonly past: readonly Puzzle[];
  readonly future: readonly Puzzle[];
}

export const NO_DRAFTS: Drafts = { past: [], future: [] };

/** Keeps the drafts nearest the present, undo before redo. */
export function fitted({ past, future }: Drafts, journal: Journal): Drafts {
  let [moments, bytes] = [momentsOf(journal), bytesOf(journal) + bytesOf(NO_DRAFTS)];
  const fits = (draft: Puzzle): boolean => {
    if (moments >= MAX_MOMENTS || bytes > MAX_BYTES) return false;
    moments += 1;
    bytes += bytesOf(draft) + 1;
    return bytes <= MAX_BYTES;
  };
  return { past: past.toReversed().filter(fits).reverse(), future: future.filter(fits) };
}

/** Undefined unless they keep to the bounds and every one is a puzzle. */
export function readDrafts(stored: unknown, validate: (it: unknown) => Puzzle): Drafts | undefined {
  if (!isRecord(stored) || !Array.isArray(stored.past) || !Array.isArray(stored.future)) return undefined;
  if (stored.past.length + stored.future.length >= MAX_MOMENTS || bytesOf(stored) > MAX_BYTES) return undefined;
  try {
    return { past: stored.past.map(validate), future: stored.future.map(validate) };
  } catch {
    return undefined;
  }
}
