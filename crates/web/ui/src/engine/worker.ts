import { expose } from "comlink";
import { NOT_LOADED } from "../shared/worker";
import type * as T from "./types";
import init, * as wasm from "./wasm/player";

/** Search nodes for one question. Past them the answer is "unknown". */
const NODES = 400_000;

const UNREADABLE = "this game's files are damaged, or need a newer player; reload the page to update it";

let loading: Promise<unknown> | undefined;
const json = JSON.stringify;
let compiled: { board: string; grid: wasm.Grid } | undefined;

/** A failed download is tried again by the next question. */
function ready(): Promise<unknown> {
  loading ??= init().catch(() => {
    loading = undefined;
    throw new Error(NOT_LOADED);
  });
  return loading;
}

async function ask<Answer>(question: () => string): Promise<Answer> {
  await ready();
  try {
    return JSON.parse(question());
  } catch (cause) {
    // The engine's own words are for whoever made the pack.
    console.error(cause);
    throw new Error(UNREADABLE);
  }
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
  /** Whether the engine can read this save. An engine that fails to load rejects instead. */
  async canRead(progress: unknown): Promise<boolean> {
    await ready();
    try {
      wasm.standing(json(progress), "[]");
      return true;
    } catch {
      return false;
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
  mistakes: (board: unknown, digits: readonly number[]) =>
    ask<number[]>(() => gridOf(board).mistakes(Uint8Array.from(digits), NODES)),
  hint: (board: unknown, digits: readonly number[]) =>
    ask<T.Hint>(() => gridOf(board).hint(Uint8Array.from(digits), NODES)),
};

export type Api = typeof api;

expose(api);
