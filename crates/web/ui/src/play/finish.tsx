// What follows a win: rating it, recording it and showing it.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { engine } from "../engine/client";
import type { Play, StarRule } from "../engine/types";
import { recordAttempt } from "../saves/attempts";
import { recordWin } from "../saves/progress";
import type { Sitting } from "../saves/sitting";
import { Icon, Stars } from "../shared/icons";
import { useLoaded } from "../shared/loaded";
import { sound } from "../shared/sound";
import { clockTime, counted, sentence } from "../shared/words";
import { roundOf } from "./attempt";
import { goalsOf } from "./goals";
import type { Stage } from "./stage";

const PRAISE = ["", "Solved", "Well played", "Brilliant!"];

function summary(rule: StarRule, play: Play): string {
  if (rule.kind === "score") return counted(play.score, "point");
  if (rule.kind !== "time") return counted(play.moves, "move");
  return `${clockTime(play.seconds)} · ${play.hints ? counted(play.hints, "hint") : "no hints"}`;
}

interface Props<T> {
  stage: Stage;
  rule: StarRule;
  sitting: Sitting<T>;
  moves: number;
  score: number;
  onReplay(): void;
}

/** Mounted when the engine has judged a win. */
export function Finish<T>({ stage, rule, sitting, moves, score, onReplay }: Props<T>): ComponentChildren {
  const onward = useRef<HTMLAnchorElement>(null);
  const { value, error } = useLoaded(async () => {
    sound.win();
    const tally = await sitting.tally();
    const play = { won: true, moves, score, ...tally };
    const stars = await engine((api) => api.stars(rule, play));
    // In this order, a tab closed in between reopens on the won board and records it then.
    await recordWin(stage.game, stage.id, stage.date, stars);
    await recordAttempt(roundOf(stage, sitting), play);
    await sitting.finish(tally);
    return { play, stars, next: await stage.onward() };
  }, []);
  useEffect(() => {
    onward.current?.focus({ preventScroll: true });
    onward.current?.closest("section")?.scrollIntoView({ block: "nearest" });
  }, [value]);

  if (error) return <p class="coach trouble">{sentence(`The win could not be recorded: ${error}`)}</p>;
  if (!value) return null;
  return (
    <section class="panel finish" aria-label="Result">
      <div role="alert">
        <Stars count={value.stars} />
        <h2>{PRAISE[value.stars]}</h2>
        <p class="figures">{summary(rule, value.play)}</p>
        {value.stars < 3 && <p class="soft">{goalsOf(rule)[0]}</p>}
        {value.next.news && <p class="news">{value.next.news}</p>}
      </div>
      <div class="actions">
        <button type="button" class="button" onClick={onReplay}>
          <Icon name="reset" /> Replay
        </button>
        <a ref={onward} class="button primary" href={value.next.href}>
          {value.next.label} <Icon name="next" />
        </a>
      </div>
    </section>
  );
}
