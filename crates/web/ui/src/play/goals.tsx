// What each star needs.

import type { ComponentChildren } from "preact";
import { stars } from "../content/loader";
import type { StarRule } from "../engine/types";
import type { Sitting } from "../saves/sitting";
import { clockTime, counted } from "../shared/words";

/** What three stars and two stars take, in words. */
export function goalsOf(rule: StarRule): [three: string, two: string] {
  const inMoves = (three: number, two: number): [string, string] => [
    `Three stars in ${counted(three, "move")}`,
    `Two in ${counted(two, "move")}`,
  ];
  switch (rule.kind) {
    case "par":
      return inMoves(rule.par, rule.par + 2);
    case "moves":
      return inMoves(rule.three, rule.two);
    case "score":
      return [`Three stars for ${counted(rule.thresholds[2], "point")}`, `Two for ${rule.thresholds[1]}`];
    case "time":
      return [
        `Three stars within ${clockTime(rule.seconds)}, no hint`,
        `Two within ${clockTime(2 * rule.seconds)}, one hint`,
      ];
  }
}

interface Props<T> {
  rule: StarRule;
  sitting: Sitting<T>;
  moves: number;
}

/** A goal that has been passed is struck out. */
export function Goals<T>({ rule, sitting, moves }: Props<T>): ComponentChildren {
  const [seconds, hints] = [sitting.seconds.value, sitting.hints.value];
  const most = stars(rule, { won: true, moves, seconds, hints, score: Number.MAX_SAFE_INTEGER });
  return (
    <p class="goals">
      {goalsOf(rule).map((goal, at) =>
        most >= 3 - at ? (
          <span key={goal}>{goal}</span>
        ) : (
          <s key={goal}>
            {goal}
            <span class="unseen-text"> (missed)</span>
          </s>
        ),
      )}
    </p>
  );
}
