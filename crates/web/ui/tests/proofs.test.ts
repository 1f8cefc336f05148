// Every shipped level and daily, replayed in wasm32.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import * as player from "../src/engine/wasm/player";
import { cellNumber } from "../src/grid/cells";
import { json, ROOT, shipped } from "./support/site";
import * as whole from "./wasm/conformance";

whole.initSync({ module: readFileSync(join(import.meta.dirname, "wasm/conformance_bg.wasm")) });
player.initSync({ module: readFileSync(join(import.meta.dirname, "../src/engine/wasm/player_bg.wasm")) });

/** Whether the wasm that players download accepts the line as a win. */
function winsInPlayer(engine, board, line) {
  if (!["skyline", "sudoku"].includes(engine)) {
    return JSON.parse(player.position(engine, board, JSON.stringify(line))).outcome === "won";
  }
  const grid = new player.Grid(board);
  const { givens, size } = JSON.parse(grid.layout());
  const digits = Uint8Array.from(givens);
  for (const [cell, digit] of line.map((move) => move.split("="))) digits[cellNumber(cell, size)] = Number(digit);
  const isDrawn = JSON.parse(grid.picture()).scene.marks.length > 0;
  const { won } = JSON.parse(grid.look(digits));
  grid.free();
  return won && isDrawn;
}

test.each(shipped("manifest.json").games)("every proof of $id earns three stars", ({ id, engine, packs, daily }) => {
  const { proofs } = json(join(ROOT, "packs", id, "proofs.json"));
  const files = [...packs, ...Object.values(daily?.years ?? {})].map(shipped);
  const entries = files.flatMap((file) => file.levels ?? file.days);
  const failed = entries.filter((entry) => {
    const [board, { line }] = [JSON.stringify(entry.board), proofs[entry.id]];
    const stars = whole.replay(engine, board, JSON.stringify(line), JSON.stringify(entry.stars));
    return stars !== 3 || !winsInPlayer(engine, board, line);
  });
  expect(entries.length).toBeGreaterThan(0);
  expect(failed.map((entry) => entry.id)).toEqual([]);
});

test("a search that runs out says unknown, not dead", () => {
  const pig = JSON.stringify({ target: 100, turns: 16, busts: 3, seed: 1 });
  expect(JSON.parse(player.advice("pig", pig, "[]", 3)).prospect).toBe("unknown");
  const grid = new player.Grid(JSON.stringify({ size: 6, regions: "none" }));
  expect([1, 100_000].map((nodes) => JSON.parse(grid.prospect(new Uint8Array(36), nodes)))).toEqual([
    "unknown",
    "open",
  ]);
});

test("a Lights Out board that parity rules out is dead, not unknown", () => {
  const board = JSON.stringify({ rows: [".#...", "..#..", "##...", "..#..", ".###."] });
  expect(JSON.parse(player.advice("lights-out", board, "[]", 1000)).prospect).toBe("dead");
});
