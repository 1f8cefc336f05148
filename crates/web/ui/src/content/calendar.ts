// Dates are `YYYY-MM-DD`. Arithmetic is on whole UTC days, so daylight saving never enters it.

export type Rollover = "local" | "utc";

export interface Calendar {
  from: string;
  until: string;
  rollover: Rollover;
  rolloverChange?: { before: Rollover; effective: string };
  years: Record<string, string>;
}

const DAY = 86_400_000;

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY).toISOString().slice(0, 10);
}

export function daysBetween(from: string, to: string): number {
  return (Date.parse(to) - Date.parse(from)) / DAY;
}

export function isDate(text: string): boolean {
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

function dateUnder(rollover: Rollover, now: Date): string {
  const instant = rollover === "utc" ? now : new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()));
  return instant.toISOString().slice(0, 10);
}

/** An old rollover holds until the new one's date reaches the day of the change. */
export function today({ rollover, rolloverChange: change }: Calendar, now: Date): string {
  const date = dateUnder(rollover, now);
  return change && date < change.effective ? dateUnder(change.before, now) : date;
}

/** The entry that a date serves: its own, or past the calendar's end one from the start again. */
export function servedOn({ from, until }: Calendar, date: string): string {
  return addDays(from, daysBetween(from, date) % (daysBetween(from, until) + 1));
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
