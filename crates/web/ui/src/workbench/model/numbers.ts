// Typing a clue's number, a key at a time.

import { digitChar } from "../../grid/cells";
import type { Clue } from "../engine/types";

/** After this long, a digit starts a new number, unless what was typed cannot be a whole one. */
const PAUSE_MS = 1500;
const QUADRUPLE_DIGITS = 4;

const triangle = (count: number): number => (count * (count + 1)) / 2;

/** The least and the most that a clue of this kind could truly say. */
function rangeOf({ type, cells }: Clue, size: number): [number, number] {
  const count = Array.isArray(cells) ? cells.length : 0;
  const ranges: Record<string, [number, number]> = {
    killer: [triangle(count), triangle(size) - triangle(size - count)],
    "little-killer": [1, size * size],
    "x-sum": [1, triangle(size)],
    sandwich: [0, triangle(size - 1) - 1],
    "black-dot": [2, size],
    xv: [5, 10],
  };
  return ranges[type] ?? [1, size];
}

export function numberOf(clue: Clue, key: string): string {
  const value = clue[key];
  return Array.isArray(value) ? value.map(digitChar).join("") : String(value ?? "");
}

/** What a digit makes of the text that was typed `waited` milliseconds ago. */
export function withDigit(clue: Clue, size: number, text: string, digit: number, waited: number): string {
  const isLate = waited > PAUSE_MS;
  if (clue.type === "quadruple") return (isLate || text.length >= QUADRUPLE_DIGITS ? "" : text) + digitChar(digit);
  const [least, most] = rangeOf(clue, size);
  const longer = Number(text + digit);
  const isUnfinished = Number(text) < least;
  // A sum that is too large for its cage is still what was meant, if it is typed in one go.
  const fits = longer <= most || (!isLate && text.length === 1 && most > 9 && isUnfinished);
  return String(fits && (isUnfinished || !isLate) ? longer : digit);
}

/** Why a digit that was typed straight after `text` starts a new number. It is empty if the digit does not. */
export function whyRestarted(clue: Clue, size: number, text: string, digit: number, waited: number): string {
  if (clue.type === "quadruple" || !text || waited > PAUSE_MS) return "";
  const longer = Number(text + digit);
  if (Number(withDigit(clue, size, text, digit, waited)) === longer) return "";
  return `${longer} is over the most, ${rangeOf(clue, size)[1]}, so ${digit} starts a new number`;
}

/** Whether one more digit could make a number of this text. */
export function mayGoOn(clue: Clue, size: number, text: string): boolean {
  return clue.type !== "quadruple" && Number(text) * 10 <= rangeOf(clue, size)[1];
}
