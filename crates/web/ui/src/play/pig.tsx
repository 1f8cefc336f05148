import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { plainKey, useKeys } from "../shared/keys";
import { sound } from "../shared/sound";
import { classes, counted } from "../shared/words";
import type { Face, FaceProps } from "./turn-game";

interface View {
  die: number | null;
  pot: number;
  banked: number;
  turnsUsed: number;
  busts: number;
}

interface Limits {
  target?: number;
  turns: number;
  busts: number;
}

/** The pips of each face, on a three by three grid. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ face }: { face: number }): ComponentChildren {
  return (
    <svg class={classes("die", face === 1 && "bust")} viewBox="0 0 100 100" aria-hidden="true">
      <rect class="edge" x="4" y="10" width="92" height="88" rx="22" />
      <rect x="4" y="2" width="92" height="89" rx="22" />
      {PIPS[face]?.map((pip) => (
        <circle key={pip} cx={27 + 23 * (pip % 3)} cy={24 + 22.5 * Math.floor(pip / 3)} r={face === 1 ? 13 : 8} />
      ))}
    </svg>
  );
}

function news({ die, pot, banked }: View, last: string | undefined, hasTarget: boolean): string {
  if (last === undefined)
    return hasTarget ? "Roll to start. A win scores your bank, plus 10 for each unused turn." : "Roll to start.";
  if (last === "hold") return `Held. You have banked ${banked}.`;
  return die === 1 ? "A 1! The pot is lost." : `You rolled ${die}. The pot is ${pot}.`;
}

function Felt({ board, position, moves, hinted, play }: FaceProps<View>): ComponentChildren {
  const { target, turns, busts } = board as Limits;
  const { view, legal } = position;
  const last = moves.at(-1);

  const heard = useRef(moves.length);
  useEffect(() => {
    if (moves.length > heard.current) {
      if (last === "hold") sound.met();
      else if (view.die === 1) sound.trouble();
      else sound.place(1 + Math.min(12, Math.floor(view.pot / 3)));
    }
    heard.current = moves.length;
  }, [moves]);
  useKeys((event) => {
    const move = { r: "roll", b: "hold" }[plainKey(event) ?? ""];
    if (move) play(move);
    return move !== undefined;
  });

  const share = (points: number): string => `${Math.min(100, (100 * points) / (target ?? 1))}%`;
  const button = (move: string, label: string): ComponentChildren => (
    <button
      type="button"
      class={classes("button", move === "roll" && "primary", hinted === move && "hinted")}
      aria-disabled={!legal.includes(move)}
      onClick={() => play(move)}
    >
      {label}
    </button>
  );
  return (
    <div class="felt">
      <dl class="tally">
        {[
          ["Banked", target ? `${view.banked} / ${target}` : view.banked],
          ["Turns left", turns - view.turnsUsed],
          ["Ones in a row", `${view.busts} / ${busts}`],
        ].map(([name, figure]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{figure}</dd>
          </div>
        ))}
      </dl>
      {target && (
        <div class="meter">
          <i class="at-stake" style={{ width: share(view.banked + view.pot) }} />
          <i style={{ width: share(view.banked) }} />
        </div>
      )}
      <div class="throw">
        <Die key={moves.filter((move) => move === "roll").length} face={view.die ?? 0} />
        <p class="pot">
          <small>Pot</small> {view.pot}
        </p>
      </div>
      <p role="status">{news(view, last, Boolean(target))}</p>
      <div class="actions">
        {button("roll", "Roll")}
        {button("hold", "Hold")}
      </div>
    </div>
  );
}

export const pig: Face<View> = {
  Board: Felt,
  help: (
    <>
      <p>Roll to grow the pot, and hold to bank it. A 1 loses the pot. Either one ends the turn.</p>
      <p>
        Bank the target before your turns run out, and before too many turns in a row end on a 1. Each turn to spare is
        worth 10 points. The endless run has no target: bank all you can.
      </p>
      <p>A level always rolls the same dice, so what you learn in one try helps in the next.</p>
      <p>A hint leads to the shortest win, which may not be the best score.</p>
      <p>Keys: R to roll, B to hold and bank, H for a hint, Ctrl Z to undo.</p>
    </>
  ),
  status: ({ score }) => counted(score, "point"),
  advise: (move) => move,
  caveat: "It may not be the best score.",
};
