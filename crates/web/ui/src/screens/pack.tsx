import type { ComponentChildren } from "preact";
import type { Game } from "../content/catalog";
import { titleOf } from "../content/kinds";
import { creditOf } from "../content/names";
import { link } from "../routes";
import { Icon, Stars } from "../shared/icons";
import { Pending } from "../shared/loaded";
import { classes, counted } from "../shared/words";
import { Bar } from "./bar";
import { type LevelView, useOverview } from "./overview";

function Tile({ game, level }: { game: Game; level: LevelView }): ComponentChildren {
  const credit = creditOf(level);
  const name = `Level ${level.level}${credit && `, ${credit}`}`;
  if (!level.open) {
    return (
      <span class="tile locked" role="img" aria-label={`${name}, locked`}>
        <b>{level.level}</b>
        <Icon name="lock" />
      </span>
    );
  }
  return (
    <a
      class={classes("tile", level.earned ? "earned" : "fresh")}
      href={link(game, "level", level.id)}
      title={credit || undefined}
      aria-label={`${name}, ${level.earned} of 3 stars${level.started ? ", in progress" : ""}`}
    >
      <b>{level.level}</b>
      <Stars count={level.earned} />
      {level.started && <Icon name="pencil" />}
    </a>
  );
}

export function PackScreen({ game, id }: { game: Game; id: string }): ComponentChildren {
  const { value: overview, error } = useOverview(game);
  const pack = overview?.packs.find((it) => it.id === id);
  if (!pack) return <Pending error={overview ? "there is no such pack" : error} />;
  return (
    <>
      <Bar title={pack.name} subtitle={titleOf(game)} back={link(game)} />
      <main class="menu narrow">
        <div class="panel">
          <p class="facts">
            <span>
              <Icon name={pack.missing ? "lock" : "star"} filled={!pack.missing} />
              {pack.missing
                ? `Earn ${counted(pack.missing, "more star")} to open this pack`
                : `${pack.earned} of ${3 * pack.levels.length} stars`}
            </span>
          </p>
          <ol class="levels">
            {pack.levels.map((level) => (
              <li key={level.id}>
                <Tile game={game} level={level} />
              </li>
            ))}
          </ol>
        </div>
      </main>
    </>
  );
}
