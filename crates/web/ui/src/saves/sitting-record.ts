// A game in hand as it is stored, and how two tabs' versions of it are merged.

import { isCount, isRecord } from "../shared/checks";
import { type History, isHistory } from "../shared/history";
import type { Kind } from "../storage/shelf";
import { saves } from "./store";

/** What a sitting has cost. */
export interface Tally {
  seconds: number;
  hints: number;
}

export interface SittingRecord<T> extends Tally {
  format: 1;
  /** Rises with every win, and when the board changes. Nothing carries over from one round to the next. */
  round?: number;
  /** Rises with every move, so that an idle tab never writes over a busy one. */
  revision: number;
  boardHash: string;
  /** For each hint, the facts that it gave, between spaces. To be told them again is free. */
  told?: string[];
  /** Null once the game is won. */
  history: History<T> | null;
  /** The cost of the round before, for a tab that has yet to learn that it was won. */
  lastRound?: Tally | undefined;
}

function isTally(value: unknown): value is Tally {
  return isRecord(value) && isCount(value.seconds) && isCount(value.hints);
}

export function isSittingRecord(value: unknown): value is SittingRecord<unknown> {
  if (!isRecord(value) || value.format !== 1 || typeof value.boardHash !== "string") return false;
  const { revision, round = 0, told = [], history, lastRound } = value;
  const anything = (_: unknown): _ is unknown => true;
  return (
    isTally(value) &&
    isCount(revision) &&
    isCount(round) &&
    Array.isArray(told) &&
    told.every((hint) => typeof hint === "string") &&
    (lastRound === undefined || isTally(lastRound)) &&
    (history === null || isHistory(history, anything))
  );
}

/** The later moves, with the hints of both and the longer time. */
export function mergeSittings<T>(stored: SittingRecord<T>, ours: SittingRecord<T>): SittingRecord<T> {
  const lead = (stored.round ?? 0) - (ours.round ?? 0);
  if (lead < 0) return ours;
  if (lead > 0 || stored.boardHash !== ours.boardHash) return stored;
  const told = [...new Set([...(stored.told ?? []), ...(ours.told ?? [])])];
  // The first release counted hints without noting them.
  const unnoted = (it: SittingRecord<T>): number => it.hints - (it.told?.length ?? 0);
  return {
    ...((stored.revision - ours.revision || stored.seconds - ours.seconds) > 0 ? stored : ours),
    seconds: Math.max(stored.seconds, ours.seconds),
    hints: told.length + Math.max(unnoted(stored), unnoted(ours)),
    told,
    lastRound: stored.lastRound ?? ours.lastRound,
  };
}

export function sittingKey(game: string, level: string, date?: string): string {
  return `sitting/${game}/${level}${date ? `/${date}` : ""}`;
}

const ANY_SITTING: Kind<SittingRecord<unknown>> = { isReadable: isSittingRecord, merge: mergeSittings };

/** The levels and dates of a game whose boards are neither won nor as they began. */
export async function unfinished(game: string): Promise<{ level: string; date: string | undefined }[]> {
  const found = [];
  for (const [key, { history }] of await saves.loadAll(sittingKey(game, ""), ANY_SITTING)) {
    const [, , level = "", date] = key.split("/");
    if (history?.past.length && JSON.stringify(history.past[0]) !== JSON.stringify(history.present)) {
      found.push({ level, date });
    }
  }
  return found;
}
