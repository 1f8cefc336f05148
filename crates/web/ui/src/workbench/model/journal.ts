// The record of play: a main line, hypotheses beside it, and named savepoints. All of it is bounded together.

import { isCount, isRecord } from "../../shared/checks";
import { advance, begin, type History, isHistory, MAX_MOMENTS } from "../../shared/history";
import { changed, isMarks, type Marks, MODES } from "./marks";

export const MAX_BYTES = 2 ** 20;
export const MAX_NAME = 60;
/** So few that, at 16x16, they leave most of the bytes to undo. */
export const MAX_SAVEPOINTS = 50;
export const MAX_HYPOTHESES = 20;

export interface Line {
  readonly name: string;
  readonly history: History<Marks>;
  /** The main line as it stood when this hypothesis left it. The first release did not store it. */
  readonly fork?: Marks;
}

export interface Journal {
  /** The main line, then the hypotheses. */
  readonly lines: readonly Line[];
  readonly active: number;
  readonly savepoints: readonly { readonly name: string; readonly marks: Marks }[];
}

export function newJournal(marks: Marks): Journal {
  return { lines: [{ name: "Main line", history: begin(marks) }], active: 0, savepoints: [] };
}

export const historyOf = (journal: Journal): History<Marks> => (journal.lines[journal.active] as Line).history;

export const bytesOf = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;
const spare = ({ history }: Line): number => history.past.length + history.future.length;

export function momentsOf({ lines, savepoints }: Journal): number {
  return lines.reduce((sum, line) => sum + spare(line) + 1, savepoints.length);
}

/** Forgets the oldest moments of the longest line until the whole fits. No savepoint or present is lost. */
export function bounded(journal: Journal): Journal {
  const lines = [...journal.lines];
  let [moments, bytes] = [momentsOf(journal), bytesOf(journal)];
  while (moments > MAX_MOMENTS || bytes > MAX_BYTES) {
    const line = lines.reduce((longest, it) => (spare(it) > spare(longest) ? it : longest));
    const { past, present, future } = line.history;
    if (spare(line) === 0) break;
    const rest = past.length > 0 ? { past: past.slice(1), future } : { past, future: future.slice(0, -1) };
    lines[lines.indexOf(line)] = { ...line, history: { ...rest, present } };
    moments -= 1;
    bytes -= bytesOf(past[0] ?? future.at(-1));
  }
  return { ...journal, lines };
}

export function withHistory(journal: Journal, history: History<Marks>): Journal {
  if (history === historyOf(journal)) return journal;
  const lines = journal.lines.map((line, at) => (at === journal.active ? { ...line, history } : line));
  return bounded({ ...journal, lines });
}

export function recorded(journal: Journal, marks: Marks): Journal {
  return withHistory(journal, advance(historyOf(journal), marks));
}

export function withSavepoint(journal: Journal, name: string, marks = historyOf(journal).present): Journal {
  if (journal.savepoints.length >= MAX_SAVEPOINTS)
    throw new Error(`there are ${MAX_SAVEPOINTS} savepoints; remove one`);
  return bounded({ ...journal, savepoints: [...journal.savepoints, { name, marks }] });
}

function forkOf(journal: Journal): Marks {
  const { fork, history } = journal.lines[journal.active] as Line;
  return fork ?? history.past[0] ?? history.present;
}

/** Adds a hypothesis, and plays on it. */
export function withLine(journal: Journal, line: Line): Journal {
  if (journal.lines.length > MAX_HYPOTHESES) throw new Error(`there are ${MAX_HYPOTHESES} hypotheses; discard one`);
  return bounded({ ...journal, lines: [...journal.lines, line], active: journal.lines.length });
}

export function withHypothesis(journal: Journal, name: string): Journal {
  const { present } = historyOf(journal);
  return withLine(journal, { name, history: begin(present), fork: journal.active === 0 ? present : forkOf(journal) });
}

/** The cells where the active hypothesis and the main line have each put a digit of their own. */
export function clashes(journal: Journal): number[] {
  const [fork, main] = [forkOf(journal).values, (journal.lines[0] as Line).history.present.values];
  const clashesAt = (digit: number, cell: number): boolean =>
    digit !== fork[cell] && main[cell] !== fork[cell] && main[cell] !== digit && main[cell] !== 0;
  return historyOf(journal).present.values.flatMap((digit, cell) => (clashesAt(digit, cell) ? [cell] : []));
}

/** The main line's marks, with every change that was made between `fork` and `supposed`. */
function merged(main: Marks, fork: Marks, supposed: Marks): Marks {
  let marks = main;
  for (const mode of MODES) {
    marks = changed(marks, mode, (old, cell) => {
      const [before = 0, after = 0] = [fork[mode][cell], supposed[mode][cell]];
      if (mode === "values") return before === after ? old : after;
      return (old | (after & ~before)) & ~(before & ~after);
    });
  }
  return marks;
}

/** Ends the active hypothesis. Keeping it is one step of the main line, which keeps what was played there meanwhile. */
export function concluded(journal: Journal, keep: boolean): Journal {
  if (journal.active === 0) return journal;
  const main = { ...journal, lines: journal.lines.toSpliced(journal.active, 1), active: 0 };
  return keep ? recorded(main, merged(historyOf(main).present, forkOf(journal), historyOf(journal).present)) : main;
}

/** A name that none of these has: the wanted one, or with none wanted, `usual` and the next number. */
export function freeName(taken: readonly { name: string }[], wanted: string, usual: string): string {
  const names = taken.map((it) => it.name);
  if (wanted && !names.includes(wanted)) return wanted;
  const stem = `${wanted.slice(0, MAX_NAME - 4) || usual} `;
  const numbers = names.map((it) =>
    it.startsWith(stem) && /^\d{1,3}$/.test(it.slice(stem.length)) ? it.slice(stem.length) : 0,
  );
  return stem + (Math.max(wanted ? 1 : 0, ...numbers.map(Number)) + 1);
}

export function isJournal(value: unknown, size: number): value is Journal {
  if (!isRecord(value) || !Array.isArray(value.lines) || !Array.isArray(value.savepoints)) return false;
  const isMoment = (it: unknown): it is Marks => isMarks(it, size * size, size);
  const isNamed = (it: unknown): it is Record<string, unknown> =>
    isRecord(it) && typeof it.name === "string" && it.name.length <= MAX_NAME;
  return (
    isCount(value.active) &&
    value.active < value.lines.length &&
    value.lines.every((it) => isNamed(it) && isHistory(it.history, isMoment) && (!it.fork || isMoment(it.fork))) &&
    value.savepoints.every((it) => isNamed(it) && isMoment(it.marks)) &&
    momentsOf(value as unknown as Journal) <= MAX_MOMENTS &&
    bytesOf(value) <= MAX_BYTES
  );
}
