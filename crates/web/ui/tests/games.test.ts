// Whole journeys through each game.

import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { levelsOf, PHONE, progressOf, visit } from "./support/player";
import { ROOT, shipped, witness } from "./support/site";

const { games } = shipped("manifest.json");

test.each(games)("$id is won from the home page by its witness line", async ({ id }) => {
  const { page, open, link, win, sees } = await visit(PHONE);
  await open();
  await page.locator(`a[href="#/play/${id}"]`).tap();
  await link("Play level 1").tap();
  expect(await win(id, levelsOf(id)[0], "tap")).toMatch(/^[1-3] of 3 stars$/);
  await link("Next level").tap();
  await sees("Level 2");
  await link("Back").tap();
  await link(/^Level 1, [1-3] of 3 stars$/).waitFor();
  await page.getByRole("img", { name: "Level 3, locked" }).waitFor();
});

test("the last missing stars open a gate", async () => {
  const { open, openLevel, store, sees, win, link } = await visit();
  const levels = levelsOf("lights-out");
  const needed = Math.ceil(shipped("lights-out/pack-2.json").starsToUnlock / 3);
  const [beyond] = levelsOf("lights-out", 2);
  await store({ "progress/lights-out": progressOf(levels.slice(0, needed - 1), 3) });
  await open("play/lights-out");
  await sees(/^[1-3] more stars? to open$/);
  await open(`play/lights-out/level/${beyond.id}`);
  await sees("is locked");
  await openLevel("lights-out", levels[needed - 1]);
  expect(await win("lights-out", levels[needed - 1])).toBe("3 of 3 stars");
  await sees("New pack open");
  await open("play/lights-out");
  await link(shipped("lights-out/names/en.json")["lights-out.pack-name.2"]).click();
  await link(`Level ${beyond.level},`).click();
  expect(await win("lights-out", beyond)).toBe("3 of 3 stars");
});

test.each([1, 3])("a save with %i stars on every level has every pack open", async (stars) => {
  const { page, open, store, sees } = await visit();
  const all = (game) => game.packs.flatMap((pack) => shipped(pack).levels);
  await store(Object.fromEntries(games.map((game) => [`progress/${game.id}`, progressOf(all(game), stars)])));
  for (const game of games) {
    const total = stars * all(game).length;
    await open(`play/${game.id}`);
    await page.getByText(`${total} stars`, { exact: true }).waitFor();
    const shut = game.packs.map((pack) => shipped(pack).starsToUnlock - total).filter((missing) => missing > 0);
    for (const missing of shut) await sees(new RegExp(`^${missing} more star`));
    expect(await page.getByText("to open").count()).toBe(shut.length);
    if (stars === 3) expect(shut).toEqual([]);
  }
});

test("undone presses do not count, extra ones cost stars, and the best result stays", async () => {
  const { open, openLevel, play, win, button, link, sees } = await visit();
  const [level] = levelsOf("lights-out");
  const spare = ["r1c1", "r2c2", "r3c3"].find((press) => !witness("lights-out", level.id).includes(press));
  await openLevel("lights-out", level);
  await play([spare]);
  await sees("1 move ·");
  await button("Undo").click();
  expect(await win("lights-out", level)).toBe("3 of 3 stars");
  await button("Replay").click();
  await sees("0 moves");
  await play([spare, spare]);
  expect(await win("lights-out", level)).toBe("2 of 3 stars");
  await open(`play/lights-out/pack/${shipped("lights-out/pack-1.json").pack}`);
  await link("Level 1, 3 of 3 stars").waitFor();
});

test.each(["lights-out", "pig"])("following the hints wins %s", async (game) => {
  const { page, openLevel, button, sees, result } = await visit();
  await openLevel(game, levelsOf(game)[0]);
  await button("Hint").click();
  const length = Number(/takes (\d+)/.exec(await page.getByText("The shortest win").textContent())[1]);
  for (let left = length; left > 0; left--) {
    await sees(`takes ${left} move`);
    await page.locator(".hinted").click();
    await page.locator(".hinted").waitFor({ state: "detached" });
    if (left > 1) await button("Hint").click();
  }
  expect(await result()).toMatch(/^[1-3] of 3/);
});

test("a dead end is told with a way back, unless the warning is off", async () => {
  const prepare = ({ site }) =>
    site.edit("lights-out/pack-1.json", (pack) => {
      pack.levels[0].board = { rows: ["##.", "#..", "..."], maxMoves: 2 };
    });
  const { page, openLevel, play, sees, button } = await visit({ prepare });
  await openLevel("lights-out", levelsOf("lights-out")[0]);
  await play(["r3c3"]);
  await sees("can no longer be won");
  await button("Rewind 1 step").click();
  await sees("0 moves");
  await button("Settings").click();
  await page.getByLabel("Warn of dead ends").uncheck();
  await button("Close").click();
  await play(["r3c3"]);
  await sees("1 move ·");
  await button("Share code").click();
  await expect.poll(() => page.getByLabel("Code", { exact: true }).inputValue()).not.toBe("");
  expect(await page.getByText("can no longer be won").count()).toBe(0);
  await button("Close").click();
  await play(["r2c2"]);
  await button("Rewind 2 steps").waitFor();
});

test("Pig's endless run ends, keeps its best and starts afresh", async () => {
  const { page, open, store, stored, play, sees, button } = await visit();
  await store({ "endless/pig": { format: 1, seed: 1, best: 0 } });
  await open("play/pig/endless");
  await play(["roll", "roll", "hold"]);
  await sees("You have banked 10");
  expect(await button("Undo").count()).toBe(0);
  await expect
    .poll(async () => {
      for (let roll = 0; roll < 10; roll++) await page.keyboard.press("r");
      return page.getByText("Run over: 10 points").count();
    })
    .toBe(1);
  await button("New run").click();
  await sees("Roll to start");
  expect((await stored())["endless/pig"].best).toBe(10);
});

test("triage reads a share code, and names the first losing move", async () => {
  const { page, openLevel, play, button } = await visit();
  const [level] = levelsOf("skyline");
  const [first, second] = witness("skyline", level.id);
  const wrong = second.replace(/\d$/, (digit) => (digit === "1" ? "2" : "1"));
  await openLevel("skyline", level);
  await play([first, wrong]);
  await button("Share code").click();
  const code = page.getByLabel("Code", { exact: true });
  await expect.poll(() => code.inputValue()).toMatch(`lw1.skyline.${level.id}.`);
  const words = ["xtask", "triage", await code.inputValue()];
  expect(Buffer.from(words[2].split(".")[3], "base64url").toString()).toBe(`${first}\n${wrong}`);
  const { stdout } = spawnSync(process.env.CARGO ?? "cargo", words, { cwd: ROOT, encoding: "utf8" });
  expect(stdout).toMatch(new RegExp(`move 2.*${wrong}`, "i"));
});

test("pack names follow the browser's language, right to left too, and stay text", async () => {
  const markup = "<img src=x onerror=alert(1)>";
  const prepare = ({ site }) =>
    site.edit("pig/names/en.json", (names) => Object.assign(names, { "pig.pack-name.1": markup }));
  const { page, open, button, sees } = await visit({ locale: "ar-EG", prepare });
  await open("play/pig");
  const name = page.getByRole("heading", { level: 3, name: shipped("pig/names/ar.json")["pig.pack-name.1"] });
  expect(await name.evaluate((it) => [it.lang, getComputedStyle(it).direction])).toEqual(["ar", "rtl"]);
  await button("Settings").click();
  await page.getByLabel("Language of pack names").selectOption("en");
  await sees(markup);
  expect(await page.locator("img").count()).toBe(0);
});

test("a pack from a later release is refused by name", async () => {
  const prepare = ({ site }) => site.edit("pig/pack-1.json", (pack) => Object.assign(pack, { format: 2 }));
  const { page, open } = await visit({ prepare });
  await open("play/pig");
  expect(await page.getByRole("alert").textContent()).toMatch(/pig\/pack-1.json has format 2/i);
});
