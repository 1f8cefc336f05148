import { expose } from "comlink";
import type * as T from "./types";
import init, * as wasm from "./wasm/player";

/** Search nodes for one question. Past them the answer is "unknown". */
const NODES = 400_000;

const ready = init();
const json = JSON.stringify;
let compiled: { board: string; grid: wasm.Grid } | undefined;

async function ask<Answer>(question: () => string): Promise<Answer> {
  await ready;
  return JSON.parse(question());
}

function gridOf(document: unknown): wasm.Grid {
  const board = json(document);
  if (compiled?.board !== board) {
    const grid = new wasm.Grid(board);
    compiled?.grid.free();
    compiled = { board, grid };
  }
  return compiled.grid;
}

const api = {
  stars: (rule: T.StarRule, play: T.Play) => ask<number>(() => json(wasm.stars(json(rule), json(play)))),
  result: (level: string, date: string | undefined, stars: number) =>
    ask<T.Progress>(() => wasm.result(level, date, stars)),
  merge: (ours: T.Progress, theirs: T.Progress, packs: T.PackOutline[]) =>
    ask<T.Progress>(() => wasm.merge(json(ours), json(theirs), json(packs))),
  standing: (progress: T.Progress, packs: T.PackOutline[]) =>
    ask<T.Standing>(() => wasm.standing(json(progress), json(packs))),
  /** Why the engine cannot read this save, if it cannot. An engine that fails to load rejects instead. */
  async faultOf(progress: unknown): Promise<string | undefined> {
    await ready;
    try {
      wasm.standing(json(progress), "[]");
      return undefined;
    } catch (error) {
      return String(error);
    }
  },
  shareCode: (game: string, level: string, moves: readonly string[]) =>
    ask<string>(() => json(wasm.shareCode(game, level, json(moves)))),

  position: (engine: string, board: unknown, moves: readonly string[]) =>
    ask<T.Position<unknown>>(() => wasm.position(engine, json(board), json(moves))),
  advice: (engine: string, board: unknown, moves: readonly string[]) =>
    ask<T.Advice>(() => wasm.advice(engine, json(board), json(moves), NODES)),
  endless: (engine: string, mode: unknown, seed: number) => ask<unknown>(() => wasm.endless(engine, json(mode), seed)),

  layout: (board: unknown) => ask<T.Layout>(() => gridOf(board).layout()),
  picture: (board: unknown) => ask<T.Picture>(() => gridOf(board).picture()),
  look: (board: unknown, digits: readonly number[]) => ask<T.Look>(() => gridOf(board).look(Uint8Array.from(digits))),
  prospect: (board: unknown, digits: readonly number[]) =>
    ask<T.Prospect>(() => gridOf(board).prospect(Uint8Array.from(digits), NODES)),
  hint: (board: unknown, digits: readonly number[]) =>
    ask<T.Hint>(() => gridOf(board).hint(Uint8Array.from(digits), NODES)),
};

export type Api = typeof api;

expose(api);
