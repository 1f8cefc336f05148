// The player's figures in docs/performance.md. It prints them, and holds them to nothing.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { visit } from "../tests/support/player";
import { DIST, json, shipped, witness } from "../tests/support/site";

function sizes(paths) {
  const total = (squeeze) => paths.reduce((sum, path) => sum + squeeze(readFileSync(join(DIST, path))).length, 0);
  return `${paths.length} files, ${total(gzipSync)} bytes with gzip, ${total(brotliCompressSync)} with Brotli`;
}

test("bytes from the home page to the first Skyline level", async () => {
  const { page, site, open, link } = await visit({ tutorial: true });
  await open();
  await link("Skyline").click();
  await link("Play level 1").click();
  await page.getByRole("dialog").waitFor();
  expect(site.requests.some((path) => path.endsWith(".wasm"))).toBe(true);
  console.log("First level:", sizes([...new Set(site.requests)]));
  console.log("Workbench:", sizes(json(join(DIST, "on-demand.json"))));
  console.log("Whole site:", sizes(readdirSync(DIST, { recursive: true }).filter((path) => path.includes("."))));
});

test("time for a hint: the worker's round trip, before every move of every pack level's witness line", async () => {
  const { page, open } = await visit({ now: null });
  await open();
  const script = `assets/${readdirSync(join(DIST, "assets")).find((name) => name.startsWith("worker"))}`;
  for (const { id, engine, packs } of shipped("manifest.json").games) {
    const levels = packs.flatMap((pack) => shipped(pack).levels).map((it) => [it.board, witness(id, it.id)]);
    const times = await page.evaluate(timeHints, { script, engine, levels });
    const at = (share) => times[Math.floor(share * (times.length - 1))].toFixed(1);
    expect(times.length).toBeGreaterThan(0);
    console.log(`${id}: ${times.length} hints, median ${at(0.5)} ms, 99% ${at(0.99)} ms, worst ${at(1)} ms`);
  }
}, 900_000);

async function timeHints({ script, engine, levels }) {
  const worker = new Worker(script, { type: "module" });
  const ask = (name, ...values) =>
    new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => (data.type === "RAW" ? resolve(data.value) : reject(data.value.value));
      const argumentList = values.map((value) => ({ type: "RAW", value }));
      worker.postMessage({ id: "1", type: "APPLY", path: [name], argumentList });
    });
  const times = [];
  for (const [board, line] of levels) {
    const { givens, size } = board.size ? await ask("layout", board) : await ask("position", engine, board, []);
    for (const [played, move] of line.entries()) {
      const start = performance.now();
      await (givens ? ask("hint", board, givens) : ask("advice", engine, board, line.slice(0, played)));
      times.push(performance.now() - start);
      const [row, column, digit] = move.match(/\d+/g)?.map(Number) ?? [];
      if (givens) givens[(row - 1) * size + column - 1] = digit;
    }
  }
  return times.sort((a, b) => a - b);
}
