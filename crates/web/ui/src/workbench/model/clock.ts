import { useEffect } from "preact/hooks";
import { dialogsOpen } from "../../shared/dialog";
import { paused, replayAt, seconds, showsPlay, view } from "./state";

/** Counts the seconds for which an unsolved puzzle is in play and in sight. */
export function useClock(): void {
  const isPlayed = showsPlay.value && !view.value.won && replayAt.value === undefined;
  const counts = isPlayed && !paused.value && dialogsOpen.value === 0;
  useEffect(() => {
    const timer = counts ? setInterval(() => document.hidden || seconds.value++, 1000) : undefined;
    return () => clearInterval(timer);
  }, [counts]);
}
