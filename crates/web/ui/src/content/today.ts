import { signal, useComputed } from "@preact/signals";
import { type Calendar, today } from "./loader";

// Polled, since a timer set for midnight is wrong after sleep, a flight or a change of the clock.
const now = signal(new Date());
setInterval(() => {
  now.value = new Date();
}, 1000);

/** Today under the calendar's rollover. The component redraws when that changes. */
export function useToday(calendar: Calendar | null): string {
  return useComputed(() => (calendar ? today(calendar, now.value) : "")).value;
}
