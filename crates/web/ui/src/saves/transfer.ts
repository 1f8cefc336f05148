// Progress as a file, to carry to another device.

import type { Progress } from "../engine/types";
import { formatFault, isRecord } from "../shared/checks";
import { jsonOf } from "../shared/file-text";
import { ENDLESS, isEndless, loadEndless, recordScore } from "./endless";
import { isProgress, loadProgress, mergeProgress, PROGRESS } from "./progress";
import { unfinished } from "./sitting-record";
import { saves } from "./store";

const KIND = "levelwright-progress";
const MAX_BYTES = 10_000_000;

async function byGame<T>(prefix: string, read: (game: string) => Promise<T>): Promise<Record<string, T>> {
  const games = (await saves.keys(prefix)).map((key) => key.slice(prefix.length));
  return Object.fromEntries(await Promise.all(games.map(async (game) => [game, await read(game)])));
}

export async function exportProgress(): Promise<string> {
  const games = await byGame(PROGRESS, async (game) => ({ format: 1, ...(await loadProgress(game)) }));
  const endless = await byGame(ENDLESS, loadEndless);
  // Reading the games in hand finds those that are unreadable.
  await Promise.all(Object.keys(games).map(unfinished));
  return JSON.stringify({ kind: KIND, format: 1, games, endless, unreadable: saves.unreadable.peek() }, null, 1);
}

/** Merges a file into what is stored and returns how many games it held. A faulty file changes nothing. */
export async function importProgress(file: File): Promise<number> {
  const refuse = (cause: string): Error => new Error(`${file.name} ${cause}. Nothing was changed.`);
  if (file.size > MAX_BYTES) throw refuse("is over 10 MB, so it is not a progress file");
  const { value: saved, fault = "it holds something else" } = await jsonOf(file);
  if (!isRecord(saved) || saved.kind !== KIND) {
    throw refuse(`is not a whole progress file (${fault}); choose one made by Export progress`);
  }
  const unknownFormat = formatFault(saved);
  if (unknownFormat) throw refuse(unknownFormat);
  const { games, endless = {} } = saved;
  if (!isRecord(games) || !isRecord(endless)) throw refuse("lists no games; export it again");
  for (const [game, progress] of Object.entries(games)) {
    if (!(await isProgress(progress))) throw refuse(`is damaged under games.${game}; export it again`);
  }
  const runs = Object.entries(endless).map(([game, run]) => {
    if (!isEndless(run)) throw refuse(`is damaged under endless.${game}; export it again`);
    return { game, best: run.best };
  });
  for (const [game, progress] of Object.entries(games)) await mergeProgress(game, progress as Progress, []);
  for (const { game, best } of runs) await recordScore(game, best);
  return new Set([...Object.keys(games), ...Object.keys(endless)]).size;
}
