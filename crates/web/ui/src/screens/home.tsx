import type { ComponentChildren } from "preact";
import type { Game } from "../content/catalog";
import { KINDS, kindOf, taglineOf, titleOf } from "../content/kinds";
import { useToday } from "../content/today";
import { link } from "../routes";
import { loadTotals } from "../saves/progress";
import { Icon, type IconName } from "../shared/icons";
import { useLoaded } from "../shared/loaded";
import { classes, counted, sentence } from "../shared/words";
import { Bar } from "./bar";
import { startedDays } from "./dailies";
import { Emblem } from "./emblem";
import { usePlayChanges } from "./overview";

interface Totals {
  stars: number;
  days: Record<string, number>;
  started: string[];
}

function Facts({ game, totals }: { game: Game; totals: Totals }): ComponentChildren {
  const today = useToday(game.daily);
  let daily: [IconName, string] = ["calendar", "New daily"];
  if (totals.days[today]) daily = ["check", "Daily done"];
  else if (totals.started.includes(today)) daily = ["pencil", "Daily in progress"];
  return (
    <>
      <span>
        <Icon name="star" filled /> {counted(totals.stars, "star")}
      </span>
      {game.daily && game.daily.from <= today && (
        <span>
          <Icon name={daily[0]} /> {daily[1]}
        </span>
      )}
    </>
  );
}

function Card({ game }: { game: Game }): ComponentChildren {
  const { value: totals, error } = useLoaded(async (): Promise<Totals> => {
    const { stars, days } = await loadTotals(game);
    return { stars, days, started: await startedDays(game, days) };
  }, [usePlayChanges(game)]);
  const isHero = kindOf(game) === "skyline";
  return (
    <a class={classes("panel card", isHero && "hero")} href={link(game)}>
      <Emblem game={game} />
      <div>
        <h2>{titleOf(game)}</h2>
        <p class="soft">{taglineOf(game)}</p>
        <p class="facts">{totals ? <Facts game={game} totals={totals} /> : error ? sentence(error) : "…"}</p>
        {isHero && (
          <span class="button primary">
            <Icon name="play" filled /> Play
          </span>
        )}
      </div>
    </a>
  );
}

export function Home({ games }: { games: Game[] }): ComponentChildren {
  const playable = KINDS.flatMap((kind) => games.filter((game) => kindOf(game) === kind));
  const others = games.filter((game) => !kindOf(game));
  return (
    <>
      <Bar title="Levelwright" subtitle="Every level can be won" />
      <main class="menu home">
        {playable.map((game) => (
          <Card key={game.id} game={game} />
        ))}
        <a class="panel" href="#/workbench">
          <h2>Workbench</h2>
          <p class="soft">Set, generate, solve and share Sudoku of your own.</p>
        </a>
        {others.length > 0 && <p class="panel">{`This player has no screen for ${others.map(titleOf).join(", ")}.`}</p>}
      </main>
    </>
  );
}
