// Stored solutions that were taken out of a draft because they did not fit it.

import { isRecord } from "../../shared/checks";
import type { History } from "../../shared/history";
import type { Puzzle } from "../engine/types";

export const solutionsAside = new WeakMap<Puzzle, string[]>();

/** A solution and the drafts that it waits on, counted from the present one: -1 is one undo back. */
export interface Aside {
  solution: string[];
  drafts: number[];
}

/** What is aside for these drafts, as it is stored. */
export function asidesOf({ past, present, future }: History<Puzzle>): Aside[] {
  const asides = new Map<string[], Aside>();
  for (const [at, draft] of [...past, present, ...future].entries()) {
    const solution = solutionsAside.get(draft);
    if (!solution) continue;
    const aside = asides.get(solution) ?? { solution, drafts: [] };
    aside.drafts.push(at - past.length);
    asides.set(solution, aside);
  }
  return [...asides.values()];
}

function isGrid(rows: unknown, size: number): rows is string[] {
  const isRow = (row: unknown): boolean => typeof row === "string" && row.length === size;
  return Array.isArray(rows) && rows.length === size && rows.every(isRow);
}

/** Sets aside again what `asidesOf` gave, leaving out whatever is malformed. */
export function restoreAsides(stored: unknown, { past, present, future }: History<Puzzle>): void {
  const all = [...past, present, ...future];
  for (const aside of Array.isArray(stored) ? stored : []) {
    if (!isRecord(aside) || !Array.isArray(aside.drafts)) continue;
    for (const step of aside.drafts.filter(Number.isInteger)) {
      const draft = all[past.length + step];
      if (draft && !draft.solution && isGrid(aside.solution, draft.size)) solutionsAside.set(draft, aside.solution);
    }
  }
}
