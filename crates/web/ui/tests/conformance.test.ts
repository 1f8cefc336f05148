// wasm32 against native code.

import { execFileSync, spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { ROOT } from "./support/site";
import * as wasm from "./wasm/conformance";

wasm.initSync({ module: readFileSync(join(import.meta.dirname, "wasm/conformance_bg.wasm")) });

const SEEDS = Number(process.env.LEVELWRIGHT_SEEDS ?? 50);
const FAMILIES = "anti-king anti-knight arrow diagonal inequality irregular killer kropki palindrome renban thermo xv";
/** Seeds take these in turn. With no knobs, size and grade follow the difficulty. */
const TUNINGS = {
  sudoku: [{}, { size: 6, grade: "easy", pick_from: FAMILIES.split(" ") }, { grade: "medium", families: ["killer"] }],
};

function recipesOf(engine) {
  const tunings = TUNINGS[engine] ?? [{}];
  return Array.from({ length: SEEDS }, (_, index) => {
    const seed = Math.imul(index, 0x9e3779b9) >>> 0;
    return JSON.stringify({ engine, seed, difficulty: (index * 37) % 100, tuning: tunings[index % tunings.length] });
  });
}

// Built with the whole workspace, it shares every crate with the tests, where `cargo run` would build them again.
const BUILD = "build --quiet --locked --workspace --example create".split(" ");
execFileSync(process.env.CARGO ?? "cargo", BUILD, { cwd: ROOT, stdio: "inherit" });
const NATIVE = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/examples/create");

async function natively(recipes) {
  const child = spawn(NATIVE, { stdio: ["pipe", "pipe", "inherit"] });
  child.stdin.end(recipes.join("\n"));
  return (await text(child.stdout)).trim().split(/\r?\n/);
}

test.each(JSON.parse(wasm.engines()))(
  `%s makes the same boards from ${SEEDS} seeds`,
  async (engine) => {
    const recipes = recipesOf(engine);
    const native = natively(recipes);
    await new Promise(setImmediate);
    const boards = recipes.map((recipe) => wasm.create(recipe));
    expect(boards).toEqual(await native);
    expect(boards.filter((board) => board.startsWith("{")).length).toBeGreaterThan(SEEDS / 2);
  },
  1_200_000,
);

test("the pinned pick, shuffle and sample hold", () => {
  expect(JSON.parse(wasm.draws(42, "abcdefgh", 6))).toMatchObject({ pick: "h", shuffle: "fbdeacgh", sample: "hae" });
});

test("the pinned range holds: seed 1 rolls 6, 4, 3, 1, 4, 3", () => {
  expect(JSON.parse(wasm.draws(1, "", 6)).below).toEqual([5, 3, 2, 0, 3, 2]);
});
