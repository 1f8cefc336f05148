// A hint as the pages that a player turns.

import type { Candidate, Step } from "../engine/types";
import { sentence } from "../shared/words";

/** What a page points at on the board. */
export interface Pointers {
  area: string[];
  cells: string[];
  clues: number[];
  /** The cells that the words call by name. */
  named: string[];
  struck: Candidate[];
  placed: Candidate[];
}

export interface Page {
  title: string;
  /** Where in the hint it is. */
  note: string;
  words: string;
  effect?: string;
  /** What the button that turns it says. */
  next: string;
  pointers: Omit<Pointers, "named">;
}

/** What the pages before have ruled out and placed. */
type Known = Pick<Pointers, "struck" | "placed">;

function after({ struck, placed }: Known, step: Step): Known {
  return { struck: [...struck, ...step.eliminations], placed: [...placed, ...step.placements] };
}

/** Where to look, the idea, the reason and the result. */
function stagesOf(step: Step, known: Known, note: string): [Page, Page, Page, Page] {
  const { look, technique: title, reasoning, effect } = step.explanation;
  const { areas, cells, clues } = step.evidence;
  const area = areas.length > 0 ? areas.flatMap((it) => it.cells) : cells;
  const [where, why] = [
    { ...known, area, cells: [], clues: [] },
    { ...known, area, cells, clues },
  ];
  return [
    { title: "Hint", note, words: look, next: "Name the idea", pointers: where },
    { title, note, words: look, next: "Explain why", pointers: { ...where, clues } },
    { title, note, words: reasoning, next: "Show the result", pointers: why },
    { title, note, words: reasoning, effect, next: "Next step", pointers: { ...why, ...after(known, step) } },
  ];
}

/** The supposed digit, a page for each step that would follow, and the contradiction. None of it stays on the board. */
function suppositionPages(step: Step, known: Known, note: string): Page[] {
  if (!step.supposition) return [];
  const { candidate, steps, contradiction } = step.supposition;
  const [{ technique: title, effect }, claim] = [step.explanation, `${candidate.cell} is ${candidate.digit}`];
  let supposed = { ...known, placed: [...known.placed, candidate] };
  const start = { area: [], cells: [candidate.cell], clues: [] };
  const pages: Page[] = [
    { title, note, words: `Suppose that ${claim}.`, next: "What follows?", pointers: { ...supposed, ...start } },
  ];
  for (const [at, inner] of steps.entries()) {
    const told = pagesOfStep(inner, supposed, `If ${claim}: ${at + 1} of ${steps.length}`, false);
    pages.push(...told.map((page) => ({ ...page, next: "What follows?" })));
    supposed = after(supposed, inner);
  }
  const fault = { ...supposed, area: [], cells: contradiction.cells, clues: contradiction.clues };
  const words = `That cannot be. ${sentence(contradiction.message)}`;
  const pointers = { ...after(known, step), ...start };
  return [
    ...pages,
    { title, note: `If ${claim}`, words, next: "Show the result", pointers: fault },
    { title, note, words: `So ${candidate.cell} is not ${candidate.digit}.`, effect, next: "Next step", pointers },
  ];
}

function pagesOfStep(step: Step, known: Known, note: string, isStaged: boolean): Page[] {
  const stages = stagesOf(step, known, note);
  if (step.supposition) return [...(isStaged ? stages.slice(0, 2) : []), ...suppositionPages(step, known, note)];
  return isStaged ? stages : [stages[3]];
}

/** The first step and the one that gives the digit come in stages. Those between them take a page each. */
export function pagesOf(steps: readonly Step[]): Page[] {
  const pages: Page[] = [];
  let known: Known = { struck: [], placed: [] };
  for (const [at, step] of steps.entries()) {
    const note = steps.length > 1 ? `Step ${at + 1} of ${steps.length}` : "";
    pages.push(...pagesOfStep(step, known, note, at === 0 || at === steps.length - 1));
    known = after(known, step);
  }
  const last = pages.at(-1);
  if (last) last.next = known.placed.length > 0 ? "Place it" : "Done";
  return pages;
}
