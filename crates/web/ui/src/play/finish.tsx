// What follows a win: rating it, recording it and showing it.

import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { engine } from "../engine/client";
import type { Play, StarRule } from "../engine/types";
import { recordWin } from "../saves/progress";
import type { Sitting } from "../saves/sitting";
import { Icon, Stars } from "../shared/icons";
import { useLoaded } from "../shared/loaded";
import { sound } from "../shared/sound";
import { clockTime, counted, sentence } from "../shared/words";
import type { Stage } from "./stage";

const PRAISE = ["", "Solved", "Well played", "Brilliant!"];

/** The top tier of a star rule, in words. */
export function goalOf(rule: StarRule): string {
  if (rule.kind === "par") return `Three stars in ${counted(rule.par, "move")}`;
  if (rule.kind === "moves") return `Three stars in ${counted(rule.three, "move")}`;
  if (rule.kind === "score") return `Three stars for ${rule.thresholds[2]} points`;
  return `Three stars within ${clockTime(rule.seconds)}, with no hint`;
}

function summary(rule: StarRule, play: Play): string {
  if (rule.kind === "par" || rule.kind === "moves") return counted(play.moves, "move");
  if (rule.kind === "score") return counted(play.score, "point");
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
    const play = { won: true, moves, score, seconds: sitting.seconds.peek(), hints: sitting.hints.peek() };
    sound.win();
    const stars = await engine((api) => api.stars(rule, play));
    // In this order, a tab closed in between reopens on the won board and records it then.
    await recordWin(stage.game, stage.id, stage.date, stars);
    await sitting.finish();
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
        {value.stars < 3 && <p class="soft">{goalOf(rule)}</p>}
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
