// The questions that are answered at once, on the page's own thread. Each throws the cause of a refusal.

import type * as T from "./types";
import init, * as wasm from "./wasm/workbench";

const json = JSON.stringify;

await init();

export const registry: T.Registry = JSON.parse(wasm.registry());

export const quick = {
  validate: (puzzle: unknown): T.Puzzle => JSON.parse(wasm.validate(json(puzzle) ?? "null")),
  describe: (clue: T.Clue): string => wasm.describe(json(clue)),
  view: (puzzle: T.Puzzle): T.View => JSON.parse(wasm.view(json(puzzle))),
  legal: (puzzle: T.Puzzle): number[] => [...wasm.legal(json(puzzle))],
  judge: (puzzle: T.Puzzle, claim: string): T.Judgement => JSON.parse(wasm.judge(json(puzzle), claim)),
  survey: (puzzle: T.Puzzle, cells: string[]): T.Survey => JSON.parse(wasm.survey(json(puzzle), json(cells))),
  links: (puzzle: T.Puzzle, cells: string[]): T.Link[] => JSON.parse(wasm.links(json(puzzle), json(cells))),
  sums: (question: T.SumQuestion): T.SumAnswer => JSON.parse(wasm.sums(json(question))),
  pairs: (size: number, relation: unknown, [first = 0, second = 0]: number[]): number[][] =>
    JSON.parse(wasm.pairs(size, json(relation), first, second)),
  importText: (text: string): T.Import => JSON.parse(wasm.importText(text)),
  lookalikes: (puzzle: T.Puzzle): T.Lookalike[] => JSON.parse(wasm.lookalikes(json(puzzle))),
  sizes: (families: string[]): number[] => [...wasm.sizes(json(families))],
  exportText: (puzzle: T.Puzzle, format: string): string => wasm.exportText(json(puzzle), format),
  thumbnail: (puzzle: T.Puzzle): string => wasm.thumbnail(json(puzzle)),
};
