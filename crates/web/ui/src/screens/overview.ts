// A game's packs joined with the player's standing: all that its menus show.

import { type Game, type Level, loadPacks } from "../content/catalog";
import { loadNames, type Name } from "../content/names";
import { loadStanding, progressRevision } from "../saves/progress";
import { settings } from "../saves/settings";
import { unfinished } from "../saves/sitting";
import { type Loaded, useLoaded } from "../shared/loaded";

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
  /** Dailies that were begun and not finished, oldest first. */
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
  const startedDays = started.flatMap((it) => it.date ?? []).sort();
  return { stars: standing.stars, packs: views, days: standing.days, startedDays };
}

export function useOverview(game: Game): Loaded<Overview> {
  return useLoaded(() => loadOverview(game), [progressRevision.value, settings.value.locale]);
}
