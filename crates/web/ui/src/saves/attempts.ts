// Every go at a level, for `levelwright tune`. They leave this browser only in a file that the player exports.

import type { Play } from "../engine/types";
import { isCount, isRecord } from "../shared/checks";
import { newId } from "../storage/ids";
import type { Kind } from "../storage/shelf";
import { saves } from "./store";

const ATTEMPT = "attempt/";
const COLUMNS = "player,level,won,seconds,moves,score,hints";

interface Attempt extends Play {
  format: 1;
  level: string;
  /** An ISO time, which only orders the rows and is not exported. */
  begun: string;
}

const KIND: Kind<Attempt> = {
  isReadable: (value) =>
    isRecord(value) &&
    value.format === 1 &&
    typeof value.level === "string" &&
    typeof value.begun === "string" &&
    typeof value.won === "boolean" &&
    Number.isInteger(value.score) &&
    [value.seconds, value.moves, value.hints].every(isCount),
  merge(stored, ours) {
    if (stored.won || (!ours.won && stored.seconds > ours.seconds)) return stored;
    return { ...ours, begun: stored.begun };
  },
};

/** A random name, which tells one tester's rows from another's and says nothing about either. */
const PLAYER: Kind<{ format: 1; name: string }> = {
  isReadable: (value) => isRecord(value) && value.format === 1 && typeof value.name === "string",
  merge: (stored) => stored,
};

/** One round of one level is one attempt, however many visits or tabs it takes. */
export interface Round {
  game: string;
  level: string;
  date: string | undefined;
  round: number;
}

export function recordAttempt({ game, level, date = "", round }: Round, play: Play): Promise<boolean> {
  const attempt: Attempt = { format: 1, level, begun: new Date().toISOString(), ...play };
  return saves.save(`${ATTEMPT}${game}/${level}/${date}/${round}`, KIND, attempt);
}

export async function attemptedGames(): Promise<string[]> {
  return [...new Set((await saves.keys(ATTEMPT)).map((key) => key.split("/")[1] ?? ""))];
}

/** A field that no spreadsheet splits, or takes for a formula. */
function field(text: string): string {
  const inert = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /[",\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** A game's attempts as CSV, oldest first. One that is not won yet counts as given up. */
export async function exportAttempts(game: string): Promise<string> {
  await saves.save("player", PLAYER, { format: 1, name: `player-${newId().slice(0, 8)}` });
  const player = (await saves.load("player", PLAYER))?.name ?? "";
  const attempts = [...(await saves.loadAll(`${ATTEMPT}${game}/`, KIND)).values()];
  attempts.sort((a, b) => a.begun.localeCompare(b.begun));
  const rows = attempts.map(({ level, won, seconds, moves, score, hints }) =>
    [field(player), field(level), Number(won), seconds, moves, score, hints].join(","),
  );
  return `${[COLUMNS, ...rows].join("\n")}\n`;
}
