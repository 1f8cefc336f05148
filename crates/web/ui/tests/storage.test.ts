// Closed connections, full disks, quick reloads and second tabs.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { deafen, flakyStorage, onLevel, toLastStage } from "./support/hands";
import { levelsOf, visit } from "./support/player";
import { witness } from "./support/site";

const lights = levelsOf("lights-out");
const [tower] = levelsOf("skyline");

test("a closed connection is opened again, and persistent storage is asked for", async () => {
  const { page, open, openLevel, win, sees } = await visit({ prepare: flakyStorage });
  await openLevel("lights-out", lights[0]);
  await win("lights-out", lights[0]);
  expect(await page.evaluate("closeConnections()")).toBeGreaterThan(0);
  await open("play/lights-out");
  await sees(/^3 stars$/);
  await openLevel("lights-out", lights[1]);
  await page.evaluate("closeConnections()");
  await win("lights-out", lights[1]);
  expect([await page.evaluate("askedToPersist"), await page.getByText("cannot save").count()]).toEqual([true, 0]);
  await open("play/lights-out");
  await page.reload();
  await sees(/^6 stars$/);
});

test("a win that a full disk refused is stored once there is room, and the warning goes", async () => {
  const { page, openLevel, win, sees, stored } = await visit({ prepare: flakyStorage });
  await openLevel("lights-out", lights[0]);
  await page.evaluate("isFull = true");
  await win("lights-out", lights[0]);
  await sees("cannot save");
  await page.evaluate("isFull = false");
  await page.getByText("cannot save").waitFor({ state: "detached" });
  expect((await stored())["progress/lights-out"].stars).toEqual({ [lights[0].id]: 3 });
});

test("moves that were not yet written when the page closed are there after it", async () => {
  const { page, openLevel, play, label } = await visit({ prepare: flakyStorage });
  const line = witness("skyline", tower.id).slice(0, 3);
  await openLevel("skyline", tower);
  await page.evaluate("isFull = true");
  await play(line);
  await page.reload();
  for (const move of line) expect(await label(move)).toMatch(new RegExp(`column \\d, ${move.at(-1)}`));
  await expect.poll(() => page.evaluate("localStorage.length")).toBe(0);
});

test.each(["awake", "asleep"])("three hints leave one star, with a second tab that is %s", async (other) => {
  const gaps = ["r1c1=1", "r2c2=4", "r3c3=4", "r4c4=1"];
  const one = await onLevel("skyline", {
    board: { size: 4, regions: "none", givens: [".234", "3.12", "21.3", "432."] },
  });
  const two = await one.newTab();
  if (other === "asleep") await deafen(two);
  await two.openLevel("skyline", tower);
  for (let hints = 0; hints < 3; hints++) {
    await toLastStage(one);
    await one.button("Place it").click();
  }
  await expect.poll(() => one.page.getByRole("gridcell", { name: "empty" }).count()).toBe(1);
  const left = [];
  for (const move of gaps) if ((await one.label(move)).includes("empty")) left.push(move);
  await one.play(left);
  expect(await one.result()).toBe("1 of 3 stars");
  if (other === "asleep") {
    await two.play(gaps);
    expect(await two.result()).toBe("1 of 3 stars");
  }
  await two.open("play/skyline");
  await two.sees(/^1 star$/);
  const stored = await two.stored();
  expect(stored["progress/skyline"].stars).toEqual({ [tower.id]: 1 });
  const attempts = Object.keys(stored).filter((key) => key.startsWith("attempt/"));
  expect(attempts.map((key) => stored[key])).toMatchObject([{ won: true, hints: 3 }]);
});

test("the bank of a run in hand counts as the best, in an export and on the card after an import", async () => {
  const [old, fresh] = [await visit(), await visit()];
  await old.store({ "endless/pig": { format: 1, seed: 1, best: 0 } });
  await old.open("play/pig/endless");
  await old.play(["roll", "roll", "hold"]);
  await old.sees("You have banked 10");
  await old.button("Settings").click();
  const [file] = await Promise.all([old.page.waitForEvent("download"), old.button("Export progress").click()]);
  expect(JSON.parse(readFileSync(await file.path(), "utf8")).endless.pig.best).toBe(10);
  await fresh.open("play/pig");
  await fresh.sees("Fresh dice");
  await fresh.button("Settings").click();
  await fresh.page.locator("input[type=file]").setInputFiles(await file.path());
  await fresh.sees("Your best: 10");
});

test.each(["awake", "asleep"])("a tab that is %s on an older run cannot destroy the newer one", async (other) => {
  const one = await visit();
  await one.store({ "endless/pig": { format: 1, seed: 1, best: 0 } });
  const two = await one.newTab();
  if (other === "asleep") await deafen(two);
  await one.open("play/pig/endless");
  await one.play(["roll", "roll", "hold"]);
  await one.saved("pig/endless", 3);
  await two.open("play/pig/endless");
  await two.sees("You have banked 10");
  await one.button("New run").click();
  await one.button("End run").click();
  await one.sees("Roll to start");
  await one.play(["roll"]);
  await one.saved("pig/endless", 1);
  const before = await one.stored();
  if (other === "awake") await two.sees(/You rolled|A 1!/);
  await two.play(["roll"]);
  await two.sees(/You rolled|A 1!/);
  await one.saved("pig/endless", other === "awake" ? 2 : 1);
  const after = await one.stored();
  expect(after["endless/pig"]).toEqual(before["endless/pig"]);
  expect(after["sitting/pig/endless"].boardHash).toBe(before["sitting/pig/endless"].boardHash);
});
