import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Sitting } from "../saves/sitting";
import { dialogsOpen } from "../shared/dialog";
import { clockTime, counted } from "../shared/words";

const TICK_MS = 250;
/** A longer gap between ticks means that the device slept. */
const LONGEST_TICK_MS = 5000;

/** Counts time while `running`, the page is visible and no dialog is open. */
export function useClock<T>(sitting: Sitting<T>, running: boolean): void {
  const counts = running && dialogsOpen.value === 0;
  useLayoutEffect(() => {
    if (!counts) return;
    let since = document.hidden ? undefined : performance.now();
    const tick = (): void => {
      const now = performance.now();
      if (since !== undefined) sitting.elapse(Math.min(now - since, LONGEST_TICK_MS));
      since = document.hidden ? undefined : now;
    };
    const settle = (): void => {
      tick();
      sitting.save();
    };
    const timer = setInterval(tick, TICK_MS);
    document.addEventListener("visibilitychange", settle);
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", settle);
      sitting.save();
    };
  }, [sitting, counts]);
}

/** What the stars are counted from: the time and the hints so far. */
export function Clock<T>({ sitting }: { sitting: Sitting<T> }): ComponentChildren {
  return (
    <span class="cost">
      <span role="timer" aria-label="Time">
        {clockTime(sitting.seconds.value)}
      </span>
      <small>{counted(sitting.hints.value, "hint")}</small>
    </span>
  );
}
