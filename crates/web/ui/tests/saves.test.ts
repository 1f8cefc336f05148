import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { levelsOf, progressOf, visit } from "./support/player";
import { json, shipped, witness } from "./support/site";

const [tower] = levelsOf("skyline");
const lights = levelsOf("lights-out");
const PACK = `play/lights-out/pack/${shipped("lights-out/pack-1.json").pack}`;
const entered = (move) => new RegExp(`column \\d, ${move.at(-1)}`);

async function importFile({ page, button }, text) {
  await button("Settings").click();
  const file = { name: "mine.json", mimeType: "application/json", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  const status = page.getByRole("dialog").getByRole("status");
  await expect.poll(() => status.textContent()).not.toBe("");
  const outcome = await status.textContent();
  await button("Close").click();
  return outcome;
}

async function exportFile({ page, button }) {
  await button("Settings").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button("Export progress").click()]);
  await button("Close").click();
  return readFileSync(await download.path(), "utf8");
}

test("a reload keeps the game in hand, with its undo", async () => {
  const { page, openLevel, play, saved, label, button, result } = await visit();
  const line = witness("skyline", tower.id);
  await openLevel("skyline", tower);
  await play(line.slice(0, 3));
  await saved(`skyline/${tower.id}`, 3);
  await page.reload();
  expect(await label(line[2])).toMatch(entered(line[2]));
  await button("Undo").click();
  await expect.poll(() => label(line[2])).toMatch("empty");
  await play(line.slice(2));
  expect(await result()).toMatch(/^[1-3] of 3/);
});

test("two tabs share a game in hand, and lose none of each other's stars", async () => {
  const one = await visit();
  await one.store({ "progress/lights-out": progressOf(lights.slice(0, 2), 1) });
  const two = await one.newTab();
  const [first, second] = witness("skyline", tower.id);
  await Promise.all([one.openLevel("skyline", tower), two.openLevel("skyline", tower)]);
  await one.play([first]);
  await expect.poll(() => two.label(first)).toMatch(entered(first));
  await two.play([second]);
  await expect.poll(() => one.label(second)).toMatch(entered(second));

  await Promise.all([one.openLevel("lights-out", lights[1]), two.openLevel("lights-out", lights[2])]);
  await Promise.all([one.win("lights-out", lights[1]), two.win("lights-out", lights[2])]);
  await one.open("play/lights-out");
  await one.sees(/^7 stars$/);
});

test("stars stay with their puzzles, and open packs stay open, when levels move", async () => {
  const { page, site, store, open, link, sees } = await visit();
  const stars = { ...progressOf(lights.slice(0, 21), 3).stars, [lights[9].id]: 1, [lights[19].id]: 2 };
  await store({ "progress/lights-out": { format: 1, stars } });
  await open("play/lights-out");
  await sees(/^60 stars$/);
  site.edit("lights-out/pack-1.json", ({ levels }) => {
    [levels[9], levels[19]] = [levels[19], levels[9]];
    levels.splice(6, 1);
    levels.splice(4, 0, { ...levels[0], id: "0000000000000000" });
    for (const [at, level] of levels.entries()) level.level = at + 1;
  });
  site.edit("lights-out/pack-2.json", (pack) => Object.assign(pack, { starsToUnlock: 89 }));
  await page.reload();
  await sees(/^60 stars$/);
  expect(await link(shipped("lights-out/names/en.json")["lights-out.pack-name.2"]).textContent()).toMatch("0 of");
  await open(PACK);
  for (const name of ["5, 0", "6, 3", "10, 2", "20, 1"]) await link(`Level ${name} of 3 stars`).waitFor();
});

test("a save from a shorter pack records the new levels", async () => {
  const { page, store, open, openLevel, win, link } = await visit();
  await store({ "progress/lights-out": progressOf(lights.slice(0, 21), 1) });
  await openLevel("lights-out", lights[21]);
  await win("lights-out", lights[21]);
  await open(PACK);
  await page.reload();
  expect(await link("Level 22,").getAttribute("aria-label")).toBe("Level 22, 3 of 3 stars");
});

test("a board edited under the same id does not get the old moves", async () => {
  const { page, site, openLevel, play, saved, sees } = await visit();
  await openLevel("pig", levelsOf("pig")[0]);
  await play(["roll"]);
  await saved(`pig/${levelsOf("pig")[0].id}`, 1);
  site.edit("pig/pack-1.json", (pack) => Object.assign(pack.levels[0].board, { seed: 1 }));
  await page.reload();
  await sees("Roll to start");
  await play(["roll", "roll"]);
  await saved(`pig/${levelsOf("pig")[0].id}`, 2);
});

test("every kind of record of format 1 opens", async () => {
  const prepare = ({ site }) => {
    site.edit("lights-out/pack-1.json", ({ levels }) => {
      levels[0].id = "a".repeat(16);
      Object.assign(levels[1], { id: "b".repeat(16), board: { rows: ["##.", "#..", "..."] } });
    });
    site.edit("skyline/pack-1.json", ({ levels }) => {
      Object.assign(levels[0], { id: "e".repeat(16), board: { size: 3, regions: "none" } });
    });
  };
  const { page, store, open, link, sees, label, button } = await visit({ prepare });
  await store(json(join(import.meta.dirname, "saves/format-1.json")));
  await open("play/pig");
  await sees("Your best: 77");
  await open("play/lights-out");
  await sees(/^5 stars$/);
  await sees("1-day streak");
  await link("Continue level 2").click();
  expect(await label("r3c3")).toMatch("lit");
  await open(`play/skyline/level/${"e".repeat(16)}`);
  await sees(/^1\d:\d\d$/);
  expect(await label("r1c2")).toMatch("pencil marks 1 3");
  expect(await button("Mute").getAttribute("aria-pressed")).toBe("true");
  expect(await page.getByText("could not be read").count()).toBe(0);
});

test("a progress file of format 1 opens whole", async () => {
  const player = await visit();
  const file = json(join(import.meta.dirname, "saves/progress-file-1.json"));
  await player.open();
  expect(await importFile(player, JSON.stringify(file))).toMatch("Merged 2 games");
  expect(await player.stored()).toMatchObject({
    "progress/lights-out": file.games["lights-out"],
    "endless/pig": { best: file.endless.pig.best },
  });
});

test("unreadable saves are kept and exported, and play goes on beside them", async () => {
  const player = await visit();
  const unreadable = {
    "progress/lights-out": { format: 2, medals: [1, 2] },
    [`sitting/lights-out/${lights[0].id}`]: "garbage",
  };
  await player.store(unreadable);
  await player.openLevel("lights-out", lights[0]);
  await player.sees("A save could not be read");
  await player.win("lights-out", lights[0]);
  await player.open(PACK);
  await player.page.reload();
  await player.link("Level 1, 3 of 3 stars").waitFor();
  expect(await player.stored()).toMatchObject(unreadable);
  expect(JSON.parse(await exportFile(player)).unreadable).toEqual(unreadable);
});

test("export and import carry stars and unlocks, and keep the better result", async () => {
  const [old, fresh] = [await visit(), await visit()];
  await old.store({
    "progress/lights-out": progressOf(lights.slice(0, 25), 2),
    "endless/pig": { format: 1, seed: 1, best: 90 },
  });
  await old.open("play/lights-out");
  const file = await exportFile(old);
  await fresh.store({ "progress/lights-out": { format: 1, stars: { [lights[0].id]: 3, [lights[1].id]: 1 } } });
  await fresh.open(PACK);
  expect(await importFile(fresh, `\ufeff${file.replaceAll("\n", "\r\n")}`)).toMatch("Merged 2 games");
  expect(await importFile(fresh, Buffer.from(`\ufeff${file}`, "utf16le"))).toMatch("Merged 2 games");
  for (const name of ["1, 3", "2, 2", "26, 0"]) await fresh.link(`Level ${name} of 3 stars`).waitFor();
  await fresh.openLevel("lights-out", levelsOf("lights-out", 2)[0]);
  expect((await fresh.stored())["endless/pig"].best).toBe(90);
});

test("a faulty import names the file and the cause, and changes nothing", async () => {
  const player = await visit();
  await player.open();
  const file = (rest) => JSON.stringify({ kind: "levelwright-progress", format: 1, ...rest });
  const good = progressOf(lights, 3);
  for (const [text, cause] of [
    ["", "is not a whole progress file (it is empty)"],
    [file({ games: { "lights-out": good } }).slice(0, -9), "is not a whole progress file"],
    [file({ format: 2 }), "has format 2"],
    [file({ format: "1" }), 'needs "format": 1'],
    [file({ games: { "lights-out": good, pig: { format: 1, stars: { a: -1 } } } }), "is damaged under games.pig"],
    [" ".repeat(10_000_001), "is over 10 MB"],
  ]) {
    expect(await importFile(player, text)).toMatch(`mine.json ${cause}`);
  }
  expect(Object.keys(await player.stored())).toEqual(["settings"]);
});

test.each([
  ["missing", () => Object.defineProperty(window, "indexedDB", { value: undefined })],
  [
    "full",
    () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    },
  ],
])("with IndexedDB %s the app works, and says that it cannot save", async (_, breakStore) => {
  const player = await visit({ tutorial: true, prepare: ({ context }) => context.addInitScript(breakStore) });
  await player.openLevel("lights-out", lights[0]);
  await player.sees("cannot save");
  await player.win("lights-out", lights[0]);
  await player.link("Next level").click();
  await player.sees("Level 2");
  expect(JSON.parse(await exportFile(player)).games["lights-out"].stars).toEqual({ [lights[0].id]: 3 });
});
