// A game's packs joined with the player's standing: all that its menus show.

import { type Game, type Level, loadPacks } from "../content/catalog";
import { loadNames, type Name } from "../content/names";
import { loadStanding, PROGRESS } from "../saves/progress";
import { settings } from "../saves/settings";
import { sittingKey, unfinished } from "../saves/sitting-record";
import { useChanges } from "../saves/store";
import { type Loaded, useLoaded } from "../shared/loaded";
import { startedDays } from "./dailies";

export interface LevelView extends Level {
  level: number;
  earned: number;
  open: boolean;
  started: boolean;
}

export interface PackView {
  id: string;
  name: Name;
  gate: number;
  missing: number;
  earned: number;
  levels: LevelView[];
}

export interface Overview {
  stars: number;
  packs: PackView[];
  /** Best stars by date. */
  days: Record<string, number>;
  /** Dailies that were begun and never won, oldest first. */
  startedDays: string[];
}

export async function loadOverview(game: Game): Promise<Overview> {
  const [packs, standing, nameOf, started] = await Promise.all([
    loadPacks(game),
    loadStanding(game),
    loadNames(game, settings.peek().locale),
    unfinished(game.id),
  ]);
  const views = packs.map((pack, number): PackView => {
    const { missing = 0, levels: results = [] } = standing.packs[number] ?? {};
    const levels = pack.levels.map((level, at) => ({
      ...level,
      earned: results[at]?.stars ?? 0,
      open: results[at]?.open ?? false,
      started: started.some((it) => it.level === level.id && !it.date),
    }));
    const earned = levels.reduce((sum, level) => sum + level.earned, 0);
    return { id: pack.pack, name: nameOf(pack), gate: pack.starsToUnlock, missing, earned, levels };
  });
  return {
    stars: standing.stars,
    packs: views,
    days: standing.days,
    startedDays: await startedDays(game, standing.days),
  };
}

/** A number that rises whenever a game's results or its games in hand change. */
export function usePlayChanges(game: Game): number {
  return useChanges(PROGRESS + game.id, sittingKey(game.id, ""));
}

export function useOverview(game: Game): Loaded<Overview> {
  return useLoaded(() => loadOverview(game), [usePlayChanges(game), settings.value.locale]);
}
