// What a hint on a number grid says, and what it is charged for.

import { searcher } from "../engine/client";
import type { Layout, Step } from "../engine/types";
import { cellName } from "../grid/cells";

export type Finding =
  /** A mistake that the board already marks as a conflict is no news, and so is free. */
  | { kind: "mistake"; cells: number[]; isMarked: boolean }
  | { kind: "steps"; steps: Step[] }
  /** The grid cannot be finished, though no one digit is to blame. */
  | { kind: "dead" }
  | { kind: "none"; why: string };

export async function findHint(board: unknown, digits: readonly number[]): Promise<Finding> {
  const wrong = await searcher.call((api) => api.mistakes(board, digits));
  if (wrong.length > 0) {
    const { conflicts } = await searcher.call((api) => api.look(board, digits));
    const marked = wrong.filter((cell) => conflicts.some((it) => it.cells.includes(cell)));
    return { kind: "mistake", cells: marked.length > 0 ? marked : wrong, isMarked: marked.length > 0 };
  }
  const hint = await searcher.call((api) => api.hint(board, digits));
  if (hint.kind === "steps") return hint;
  if (hint.kind === "mistake" || hint.kind === "contradiction") return { kind: "dead" };
  const source = hint.kind === "hidden" ? "the clues in view" : "here";
  return { kind: "none", why: `No known technique finds a step from ${source}.` };
}

/** The facts that a finding gives away. None means that it is free. */
export function factsOf(finding: Finding, digits: readonly number[], { size }: Layout): string[] {
  if (finding.kind === "mistake" && !finding.isMarked) {
    return finding.cells.map((cell) => `${cellName(cell, size)}!=${digits[cell]}`);
  }
  const last = finding.kind === "steps" && finding.steps.at(-1);
  if (!last) return [];
  if (last.placements.length > 0) return last.placements.map(({ cell, digit }) => `${cell}=${digit}`);
  return last.eliminations.map(({ cell, digit }) => `${cell}!=${digit}`);
}
