import type { Candidate } from "../../engine/types";
import { digitChar } from "../../grid/cells";
import type { Difference, Link, Step } from "../engine/types";

/** A cell that a finding is about. `words` is read out, and `badge` is shown in its corner. */
export interface Flag {
  cell: string;
  tone: "area" | "pattern" | "accent" | "critical" | "redundant" | "unknown" | "fault";
  words: string;
  badge?: string;
  /** From 0 to 1. */
  heat?: number;
}

/** What a workspace draws on the board. Set and Solve leave out whatever touches a hidden cell. */
export interface Overlay {
  flags?: Flag[];
  clues?: number[];
  placed?: Candidate[];
  struck?: Candidate[];
  links?: Link[];
  /** A position to show in place of the player's. */
  position?: { digits: number[]; candidates?: number[] };
}

export const flagged = (cells: readonly string[], tone: Flag["tone"], words: string): Flag[] =>
  cells.map((cell) => ({ cell, tone, words }));

export function differenceFlags(differences: Difference[]): Flag[] {
  return differences.map(({ cell, digits }) => {
    const [first, second] = digits.map(digitChar);
    return { cell, tone: "unknown", words: `ambiguous: ${first} or ${second}`, badge: `${first}/${second}` };
  });
}

export const STAGES = ["Where to look", "Technique", "Reasoning", "Effect"];

/** The digits that a supposition would lead to, and where it fails. */
function suppositionFlags({ candidate, steps, contradiction }: NonNullable<Step["supposition"]>): Flag[] {
  const wouldBe = [candidate, ...steps.flatMap((it) => it.placements)].map(
    ({ cell, digit }): Flag => ({
      cell,
      tone: "accent",
      words: `would be ${digitChar(digit)}`,
      badge: `${digitChar(digit)}?`,
    }),
  );
  return [...wouldBe, ...flagged(contradiction.cells, "fault", "in the contradiction")];
}

/** What a step shows up to a stage, from 0. */
export function stepOverlay({ evidence, placements, eliminations, supposition }: Step, stage = STAGES.length): Overlay {
  const area = evidence.areas.flatMap((it) => it.cells);
  const flags = flagged([...new Set(area.length > 0 ? area : evidence.cells)], "area", "look here");
  if (stage < 2) return { flags };
  flags.push(
    ...flagged(evidence.cells, "pattern", "in the pattern"),
    ...flagged(evidence.accents, "accent", "a key cell"),
    ...(supposition ? suppositionFlags(supposition) : []),
  );
  const reasons = { flags, clues: evidence.clues, links: evidence.links };
  return stage < 3 ? reasons : { ...reasons, placed: placements, struck: eliminations };
}
