// What a maker needs from the player: attempts to tune from, and hand-made levels shown as they were planned.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { onLevel } from "./support/hands";
import { levelsOf, visit } from "./support/player";
import { json, shipped, witness } from "./support/site";

async function exported({ page, button }, game) {
  await button("Settings").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(`Export attempts: ${game}`).click()]);
  await button("Close").click();
  const [header, ...rows] = readFileSync(await download.path(), "utf8")
    .trimEnd()
    .split("\n");
  expect(header).toBe("player,level,won,seconds,moves,score,hints");
  return rows.map((row) => row.split(","));
}

test("wins, replays and levels left unfinished are exported, a game to a file", async () => {
  const player = await visit();
  const { context, openLevel, play, win, button, sees } = player;
  const [first, second] = levelsOf("lights-out");
  const par = String(witness("lights-out", first.id).length);
  await openLevel("lights-out", first);
  await button("Hint").click();
  await sees("The shortest win");
  await context.clock.runFor(100_000);
  await win("lights-out", first);
  await button("Replay").click();
  await sees("0 moves");
  await win("lights-out", first);
  await openLevel("lights-out", second);
  await play(witness("lights-out", second.id).slice(0, 1));
  await sees("1 move ·");
  await openLevel("skyline", levelsOf("skyline")[0]);
  await openLevel("pig", levelsOf("pig")[0]);
  await win("pig", levelsOf("pig")[0]);

  const rows = await exported(player, "Lights Out");
  const [name, any] = [rows[0][0], expect.stringMatching(/^\d+$/)];
  expect(name).toMatch(/^player-\w+$/);
  expect(rows).toEqual([
    [name, first.id, "1", any, par, any, "1"],
    [name, first.id, "1", any, par, any, "0"],
    [name, second.id, "0", any, "1", any, "0"],
  ]);
  expect(Number(rows[0][3])).toBeGreaterThanOrEqual(100);
  const [pig] = await exported(player, "Pig");
  expect([pig[0], Number(pig[5])]).toEqual([name, levelsOf("pig")[0].stars.thresholds[2]]);
  await button("Settings").click();
  await button("Export attempts: Pig").waitFor();
  expect(await button("Export attempts: Skyline").count()).toBe(0);
});

test("attempts of format 1 are exported, with one that a closing page left unwritten", async () => {
  const { records, unwritten } = json(join(import.meta.dirname, "saves/attempts-1.json"));
  const player = await visit();
  await player.store(records);
  const copy = ["levelwright-unwritten/levelwright-saves/1", JSON.stringify(unwritten)];
  await player.page.evaluate(([key, text]) => localStorage.setItem(key, text), copy);
  await player.open("play/lights-out");
  expect(await exported(player, "Lights Out")).toEqual([
    ["player-1k3f9a0x", "a".repeat(16), "1", "142", "16", "0", "1"],
    ["player-1k3f9a0x", "b".repeat(16), "0", "310", "9", "0", "0"],
  ]);
  expect(await player.page.getByText("could not be read").count()).toBe(0);
});

test("a rule in moves is shown, and each of its limits counts", async () => {
  const change = { board: { rows: ["##.", "#..", "..."] }, stars: { kind: "moves", three: 3, two: 7 } };
  const { play, result, button, sees } = await onLevel("lights-out", change);
  await sees("Three stars in 3 moves");
  await sees("Two in 7 moves");
  for (const [moves, stars] of [
    [3, 3],
    [7, 2],
    [9, 1],
  ]) {
    await play([...Array(moves - 1).fill("r3c3"), "r1c1"]);
    expect(await result()).toBe(`${stars} of 3 stars`);
    await button("Replay").click();
    await sees("0 moves");
  }
});

test("a level's title and author are shown, as text", async () => {
  const credit = "<b>Dusk</b> by Ann & Bo";
  const { page, sees, link, open } = await onLevel("lights-out", { title: "<b>Dusk</b>", author: "Ann & Bo" });
  await sees(credit);
  expect(await page.title()).toBe(`Level 1 · ${credit}`);
  await open(`play/lights-out/pack/${shipped("lights-out/pack-1.json").pack}`);
  await link(`Level 1, ${credit}, 0 of 3 stars`).waitFor();
});
