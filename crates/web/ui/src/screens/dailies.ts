import { type Game, loadDaily } from "../content/catalog";
import { unfinished } from "../saves/sitting-record";

/** The dates whose dailies were begun and never won, oldest first. Moves on a board since replaced do not count. */
export async function startedDays(game: Game, won: Record<string, number>): Promise<string[]> {
  const dates = [];
  for (const { level, date } of await unfinished(game.id)) {
    if (!date || won[date] || !game.daily) continue;
    const served = await loadDaily(game.daily, date).catch(() => undefined);
    if (served?.id === level) dates.push(date);
  }
  return dates.sort();
}
