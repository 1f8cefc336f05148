import type { ComponentChildren } from "preact";
import type { Game } from "../content/catalog";
import { kindOf } from "../content/kinds";
import { Die } from "../play/pig";
import { classes } from "../shared/words";
import { City } from "../skyline/city";

const SAMPLE_CITY = [3, 4, 2, 1, 4, 1, 3, 2, 2, 3, 1, 4, 1, 2, 4, 3];

/** A small picture of a game. */
export function Emblem({ game }: { game: Game }): ComponentChildren {
  const kind = kindOf(game);
  const isVariant = kind === "sudoku" && game.id !== kind;
  const tiles = kind === "lights-out" ? ".#.###.#." : isVariant ? "2...5...9" : "5.3.7.1.9";
  return (
    <div class={classes("emblem", `emblem-${kind}`, isVariant && "variant")} aria-hidden="true">
      {kind === "skyline" ? (
        <City size={4} heights={SAMPLE_CITY} />
      ) : kind === "pig" ? (
        <Die face={5} />
      ) : (
        <div class="tiles">
          {[...tiles].map((tile, at) => (
            <i key={at} class={classes(tile === "#" && "lit")} data-digit={/\d/.test(tile) ? tile : ""} />
          ))}
        </div>
      )}
    </div>
  );
}
