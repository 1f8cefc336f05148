import type { ComponentChildren } from "preact";
import type { Game } from "../content/catalog";
import { KINDS, kindOf, taglineOf, titleOf } from "../content/kinds";
import { useToday } from "../content/today";
import { link } from "../routes";
import { loadTotals, progressRevision } from "../saves/progress";
import { Icon } from "../shared/icons";
import { useLoaded } from "../shared/loaded";
import { classes, counted } from "../shared/words";
import { Bar } from "./bar";
import { Emblem } from "./emblem";

function Card({ game }: { game: Game }): ComponentChildren {
  const totals = useLoaded(() => loadTotals(game), [progressRevision.value]).value;
  const today = useToday(game.daily);
  const isDone = Boolean(totals?.days[today]);
  const isHero = kindOf(game) === "skyline";
  return (
    <a class={classes("panel card", isHero && "hero")} href={link(game)}>
      <Emblem game={game} />
      <div>
        <h2>{titleOf(game)}</h2>
        <p class="soft">{taglineOf(game)}</p>
        <p class="facts">
          <span>
            <Icon name="star" filled /> {counted(totals?.stars ?? 0, "star")}
          </span>
          {game.daily && game.daily.from <= today && (
            <span>
              <Icon name={isDone ? "check" : "calendar"} /> {isDone ? "Daily done" : "New daily"}
            </span>
          )}
        </p>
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
