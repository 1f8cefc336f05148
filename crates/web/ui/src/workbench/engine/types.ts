// The JSON that crates/web/workbench reads and writes. Cells are named, as in `r1c2`, unless they are numbers.

import type { Candidate } from "../../engine/types";
import type { Scene } from "../../grid/scene";

export interface Clue {
  type: string;
  false?: boolean;
  [field: string]: unknown;
}

/** In cells from the grid's top-left corner. */
export interface Drawing {
  shape: string;
  points?: number[][];
  centre?: number[];
  text?: string;
}

export type Notes = Record<string, number[]>;

/** The puzzle document. Keys that the workbench does not edit pass through it. */
export interface Puzzle {
  format?: number;
  size: number;
  regions: "boxes" | "none" | string[];
  givens?: string[];
  rules?: Clue[];
  metadata?: { title?: string; author?: string; rules?: string; source?: string };
  solution?: string[];
  drawings?: Drawing[];
  fog?: { lights?: string[]; radius: number };
  progress?: { values?: string[]; corner?: Notes; centre?: Notes; colours?: Notes };
}

export interface Registry {
  kinds: { id: string; name: string; negatable: boolean }[];
  techniques: { id: string; name: string }[];
  grades: string[];
  families: string[];
  densities: string[];
  symmetries: string[];
  ranks: string[];
  limits: { checkNodes: number; totalNodes: number; totalChecks: number };
}

export interface View {
  scene: Scene;
  hidden: number[];
  digits: number[];
  rules: string[];
  /** For each cell, its region and the clues on it, in words. */
  marks: string[][];
  conflicts: { cells: number[]; message: string }[];
  /** The grid is full, keeps every rule, and is the stored solution if there is one. */
  won: boolean;
  full: boolean;
  /** A warning for each line in view that skips cells. */
  jumps: string[];
  regions: (number | null)[];
  /** Cells that may not repeat a digit. */
  groups: number[][];
  /** The rules in view, by their place in the document. */
  clues: { at: number; cells: number[] }[];
}

export interface Link {
  from: Candidate;
  to: Candidate;
  strong: boolean;
}

export interface Step {
  grade: string;
  evidence: { areas: { cells: string[] }[]; cells: string[]; clues: number[]; accents: string[]; links: Link[] };
  placements: Candidate[];
  eliminations: Candidate[];
  explanation: { look: string; technique: string; reasoning: string; effect: string };
  /** Its steps hold only while the candidate is supposed. */
  supposition?: { candidate: Candidate; steps: Step[]; contradiction: Fault };
}

export interface Fault {
  cells: string[];
  message: string;
}

export type Hint =
  | { kind: "step"; step: Step; steps: number; candidates: number[] }
  | ({ kind: "mistake" | "contradiction" } & Fault)
  | { kind: "solved" | "hidden" | "stalled" };

export type Verdict = "0" | "1" | "many" | "unknown";

export interface Difference {
  cell: string;
  digits: [number, number];
}

export interface Count {
  verdict: Verdict;
  count: number;
  exact: boolean;
  nodes: number;
  solutions: number[][];
  differences: Difference[];
}

export type Item = ({ kind: "given" } & Candidate) | { kind: "clue"; index: number; name: string };
export type Role = "critical" | "redundant" | "unknown";

export interface Minimality {
  status: "proved" | "not-minimal" | "unknown";
  redundant?: number;
  reasons?: string[];
}

export type Report = { checks: number; nodes: number } & (
  | { solutions: "0"; core: { items: Item[]; cells: string[]; unknown: string[]; contradiction: Fault | null } }
  | {
      solutions: "1";
      items: (Item & { role: Role; reason?: string })[];
      heat: Record<Role, number>[];
      minimality: Minimality;
    }
  | { solutions: "many"; witness: { differences: Difference[] } }
  | { solutions: "unknown"; reason: string }
);

export type Limits = Registry["limits"] & { checkSeconds: number; totalSeconds: number };

export interface Rating {
  rating: number;
  grade: string;
  hardest: string | null;
  techniques: { technique: string; count: number }[];
  givens: number;
  clues: number;
}

export interface Path {
  steps: Step[];
  ending: { kind: "solved" | "stalled" | "cancelled" | "hidden" } | ({ kind: "contradiction" } & Fault);
  positions: { digits: number[]; candidates: number[] }[];
  /** Neither is told under fog. */
  rating?: Rating;
  verdict?: Verdict;
}

export interface Made {
  seed: number;
  /** Under the ranking that was asked for, the least comes first. */
  order: number;
  made: { puzzle: Puzzle; symmetric: boolean; minimality: Minimality | null };
  rating: Rating;
}

export type Member = Made | { seed: number; message: string };

export interface Judgement {
  digits: number[];
  /** How many digits differ from the stored solution. */
  strays: number;
  violations: (Fault & { clue: number | null })[];
}

export interface SumQuestion {
  size: number;
  cells: number;
  total: number;
  repeats?: boolean;
  required?: number[];
  excluded?: number[];
  positions?: number[];
  rivals?: number[];
  eliminated?: number[][];
}

export interface SumAnswer {
  combinations: number[][];
  eliminated: number[][];
  positions: number[];
  certain: number[];
}

export interface Survey {
  options: number[];
  /** For each selected cell, the others that it sees, with bit 0 for the first. */
  rivals: number[];
  cages: { question: SumQuestion; cells: string[] }[];
  residuals: { houses: string[]; outside: boolean; cells: string[]; sum: number; remaining: number }[];
}

export interface Import {
  puzzle: Puzzle;
  preview: { format: string } & Record<"rules" | "drawings" | "metadata" | "warnings", string[]>;
}

/** Drawings of one look. It has clues only if the stored solution obeys them all. */
export interface Lookalike {
  name: string;
  count: number;
  drawings: number[];
  clues: Clue[];
}

/** How far a long job has come. `planned` is 0 when that cannot be known. */
export interface Headway {
  done: number;
  planned: number;
  effort: number;
}
