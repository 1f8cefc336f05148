import { type Game, loadPacks, outline } from "../content/catalog";
import { engine } from "../engine/client";
import type { PackOutline, Progress, Standing } from "../engine/types";
import { isRecord } from "../shared/checks";
import type { Kind } from "../storage/shelf";
import { saves } from "./store";

export const PROGRESS = "progress/";

export async function isProgress(value: unknown): Promise<boolean> {
  return isRecord(value) && "format" in value && engine((api) => api.canRead(value));
}

const KIND: Kind<Progress> = {
  isReadable: isProgress,
  merge: (stored, ours) => engine((api) => api.merge(stored, ours, [])),
};

export async function loadProgress(game: string): Promise<Progress> {
  return (await saves.load(PROGRESS + game, KIND)) ?? {};
}

/** The only way that progress is written, so nothing is ever taken back. */
export async function mergeProgress(game: string, gained: Progress, packs: PackOutline[]): Promise<void> {
  const old = await loadProgress(game);
  const merged = await engine((api) => api.merge(old, gained, packs));
  if (JSON.stringify(merged) !== JSON.stringify(old)) await saves.save(PROGRESS + game, KIND, merged);
}

/** The standing among the game's packs. What is open now is stored, so that no update closes it. */
export async function loadStanding(game: Game): Promise<Standing> {
  const packs = outline(await loadPacks(game));
  await mergeProgress(game.id, {}, packs);
  return loadTotals(game, packs);
}

/** Stars and dates, which need no pack to be loaded. */
export async function loadTotals(game: Game, packs: PackOutline[] = []): Promise<Standing> {
  const progress = await loadProgress(game.id);
  return engine((api) => api.standing(progress, packs));
}

export async function recordWin(game: Game, level: string, date: string | undefined, stars: number): Promise<void> {
  const packs = date ? [] : outline(await loadPacks(game));
  await mergeProgress(game.id, await engine((api) => api.result(level, date, stars)), packs);
}
