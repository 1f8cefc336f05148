import { expose } from "comlink";
import type * as T from "./types";
import init, * as wasm from "./wasm/workbench";

const REPORT_MS = 100;
const [GO_ON, SKIP, STOP] = [0, 1, 2];

export type Listener = (headway: T.Headway) => void;

let loading: Promise<unknown> | undefined;
const json = JSON.stringify;

/** The first question starts the download, so that there is always a caller to be told if it fails. */
function ready(): Promise<unknown> {
  loading ??= init();
  return loading;
}

/** Passes progress on now and then, and keeps the time limits, which the engine has no clock for. */
function watcher(listen: Listener, checkSeconds = Infinity, totalSeconds = Infinity): unknown {
  const began = performance.now();
  let [told, check, checkBegan] = [-Infinity, 0, began];
  return {
    watch(done: number, planned: number, effort: number): number {
      const now = performance.now();
      if (done !== check) [check, checkBegan] = [done, now];
      if (now - told > REPORT_MS) {
        told = now;
        listen({ done, planned, effort });
      }
      if (now - began > totalSeconds * 1000) return STOP;
      return now - checkBegan > checkSeconds * 1000 ? SKIP : GO_ON;
    },
  };
}

async function ask<Answer>(question: () => string): Promise<Answer> {
  await ready();
  return JSON.parse(question());
}

const api = {
  hint: (puzzle: T.Puzzle) => ask<T.Hint>(() => wasm.hint(json(puzzle))),
  count: (puzzle: T.Puzzle, limit: number, nodes: number, listen: Listener) =>
    ask<T.Count>(() => wasm.count(json(puzzle), limit, nodes, watcher(listen))),
  analyse: (puzzle: T.Puzzle, { checkSeconds, totalSeconds, ...budgets }: T.Limits, listen: Listener) =>
    ask<T.Report>(() => wasm.analyse(json(puzzle), json(budgets), watcher(listen, checkSeconds, totalSeconds))),
  path: (puzzle: T.Puzzle, listen: Listener) => ask<T.Path>(() => wasm.path(json(puzzle), watcher(listen))),
  generate: (request: unknown, seed: number, member: number, count: number, rank: string, listen: Listener) =>
    ask<T.Member>(() => wasm.generate(json(request), seed, member, count, rank, watcher(listen))),
  async picture(puzzle: T.Puzzle, kind: string): Promise<{ bytes: Uint8Array; unprintable: string }> {
    await ready();
    return { bytes: wasm.picture(json(puzzle), kind), unprintable: wasm.unprintable(json(puzzle)) };
  },
};

export type Api = typeof api;

expose(api);
