import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Round, recordAttempt } from "../saves/attempts";
import type { Sitting } from "../saves/sitting";
import type { Stage } from "./stage";

export function roundOf<T>({ game, id, date }: Stage, { round }: Sitting<T>): Round {
  return { game: game.id, level: id, date, round };
}

/** From the first move or hint, keeps the attempt on record as not won, which is how it stays if the player leaves. */
export function useAttempt<T>(stage: Stage, sitting: Sitting<T>, moves: number, score: number): void {
  useEffect(() => {
    if (stage.run) return;
    return effect(() => {
      const [seconds, hints, { past, future }] = [sitting.seconds.value, sitting.hints.value, sitting.history.value];
      if (sitting.isWon.value || past.length + future.length + hints === 0) return;
      void recordAttempt(roundOf(stage, sitting), { won: false, seconds, moves, score, hints });
    });
  }, [sitting, moves, score]);
}
