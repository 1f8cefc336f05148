// The JSON that crates/web/src reads and writes.

import type { Play as AnyPlay } from "../content/loader";
import type { Scene } from "../grid/scene";

export type { Pack as PackOutline, StarRule } from "../content/loader";

export type Play = Required<AnyPlay>;

/** Only the engine looks inside. */
export type Progress = Record<string, unknown>;

export interface Standing {
  stars: number;
  packs: { missing: number; levels: { stars: number; open: boolean }[] }[];
  /** Best stars by date. */
  days: Record<string, number>;
}

export type Prospect = "open" | "dead" | "unknown";

export interface Position<View> {
  outcome: "playing" | "won" | "lost";
  score: number;
  legal: string[];
  view: View;
  boardHash: string;
}

export interface Advice {
  prospect: Prospect;
  move: string | null;
  length: number;
}

export interface Sightline {
  /** Its place among the puzzle's rules. */
  clue: number;
  side: "top" | "bottom" | "left" | "right";
  line: number;
  count: number;
  /** Nearest first. */
  cells: number[];
}

export interface Layout {
  size: number;
  givens: number[];
  peers: number[][];
  sightlines: Sightline[];
  boardHash: string;
}

/** How a puzzle is drawn and worded. */
export interface Picture {
  /** With the names of the cells under fog. */
  scene: Scene & { hidden: string[] };
  rules: string[];
  /** For each cell, the marks on it in words. */
  marks: string[][];
}

export interface Sight {
  state: "open" | "met" | "broken";
  seen: number[];
}

export interface Look {
  won: boolean;
  conflicts: { rule: string; cells: number[]; message: string }[];
  /** One for each sightline. */
  sights: Sight[];
  /** Under fog, the picture as these digits leave it. */
  picture: Picture | null;
}

export interface Candidate {
  cell: string;
  digit: number;
}

export interface Step {
  evidence: { areas: { name: string; cells: string[] }[]; cells: string[]; clues: number[] };
  placements: Candidate[];
  eliminations: Candidate[];
  explanation: { look: string; technique: string; reasoning: string; effect: string };
  /** Its steps hold only while the candidate is supposed. */
  supposition?: {
    candidate: Candidate;
    steps: Step[];
    contradiction: { cells: string[]; clues: number[]; message: string };
  };
}

export type Hint =
  | { kind: "steps"; steps: Step[] }
  | { kind: "mistake" | "contradiction"; cells: string[]; message: string }
  | { kind: "solved" | "hidden" | "stalled" };
