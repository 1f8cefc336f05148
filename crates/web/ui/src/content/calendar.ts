// Dates are `YYYY-MM-DD`. Arithmetic is on whole UTC days, so daylight saving never enters it.

import type { Calendar as Dates } from "./loader";

/** With the file of each year. */
export type Calendar = Dates & { years: Record<string, string> };

const DAY = 86_400_000;

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

export function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

/** Days won in a row, up to today or, while today is still to play, yesterday. */
export function streak(won: Record<string, number>, date: string): number {
  const last = won[date] ? date : addDays(date, -1);
  let days = 0;
  while (won[addDays(last, -days)]) days += 1;
  return days;
}

export function spell(date: string, parts: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString("en-GB", { ...parts, timeZone: "UTC" });
}

export function longDate(date: string): string {
  return spell(date, { day: "numeric", month: "long", year: "numeric" });
}
