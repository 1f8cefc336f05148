import { signal } from "@preact/signals";
import { type Game, loadPacks, outline } from "../content/catalog";
import { engine } from "../engine/client";
import type { PackOutline, Progress, Standing } from "../engine/types";
import { isRecord } from "../shared/checks";
import { changed, load, update } from "./store";

export const PROGRESS = "progress/";

/** Rises whenever any game's progress changes, in any tab. */
export const progressRevision = signal(0);
changed.subscribe(({ key }) => {
  if (key.startsWith(PROGRESS)) progressRevision.value = progressRevision.peek() + 1;
});

/** Why this is not progress that we can read, if it is not. */
export async function faultOf(value: unknown): Promise<string | undefined> {
  return isRecord(value) && "format" in value ? engine((api) => api.faultOf(value)) : "it states no format";
}

async function isReadable(value: unknown): Promise<boolean> {
  return (await faultOf(value)) === undefined;
}

export async function loadProgress(game: string): Promise<Progress> {
  return (await load<Progress>(PROGRESS + game, isReadable)) ?? {};
}

/** The only way that progress is written, so nothing is ever taken back. */
export function mergeProgress(game: string, gained: Progress, packs: PackOutline[]): Promise<void> {
  return update<Progress>(PROGRESS + game, isReadable, (old) => engine((api) => api.merge(old ?? {}, gained, packs)));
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
