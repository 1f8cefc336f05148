// Tests the loader of the export in $EXPORT, once it is compiled, against that export's vectors and packs.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const read = (path) => readFile(join(process.env.EXPORT, path), "utf8");
const loader = await import(pathToFileURL(join(process.env.EXPORT, "levelwright.js")));
const vectors = JSON.parse(await read("vectors.json"));

function each(section, check) {
  test(`the ${section} vectors`, () => {
    assert.ok(vectors[section].length >= 3);
    vectors[section].forEach(check);
  });
}

each("stars", ({ rule, play, stars }) => assert.equal(loader.stars(rule, play), stars));
each("servedDate", ({ calendar, date, served }) => assert.equal(loader.servedDate(calendar, date) ?? null, served));
each("shareCode", ({ game, id, moves, code }) => assert.equal(loader.shareCode(game, id, moves), code));
each("today", ({ calendar, now, utcOffsetMinutes, date }) =>
  assert.equal(loader.today(calendar, new Date(now), utcOffsetMinutes), date),
);
each("progress", ({ packs, merge, record, totalStars, starsMissing, levelsOpen, save }, step) => {
  const progress = new loader.Progress(vectors.progress[step - 1]?.save);
  if (merge) progress.merge(merge);
  if (record) progress.record(packs, record.id, record.stars);
  progress.rememberOpen(packs);
  const found = {
    totalStars: progress.totalStars(),
    starsMissing: packs.map((pack) => progress.starsMissing(pack)),
    levelsOpen: packs.map((pack) => pack.levels.map((_, index) => progress.isLevelOpen(pack, index))),
    save: progress.toJSON(),
  };
  assert.deepEqual(found, { totalStars, starsMissing, levelsOpen, save });
});

test("today follows the device's zone across a clock change", () => {
  process.env.TZ = "America/New_York";
  const midnights = [13, 14].map((day) => loader.today({ rollover: "local" }, new Date(2022, 2, day)));
  assert.deepEqual(midnights, ["2022-03-13", "2022-03-14"]);
});

test("a game loads with its names and dailies", async () => {
  const game = await loader.loadGame("lights-out", read);
  assert.deepEqual([game.levels.size, game.packs[2].starsToUnlock], [90, 90]);
  assert.notDeepEqual(await game.names("ar-EG"), await game.names("en"));
  assert.deepEqual(await game.names("fi"), await game.names("en"));
  assert.equal((await game.daily("2027-01-01")).date, "2027-01-01");
  assert.equal((await game.daily("2029-01-01")).date, game.calendar.from);
  assert.equal(await game.daily("2020-01-01"), undefined);
});

test("a damaged file and a newer save are refused", async () => {
  const damaged = async (path) => (await read(path)).replace('"par":2', '"par":9');
  await assert.rejects(loader.loadGame("lights-out", damaged), /checksum/);
  assert.throws(() => new loader.Progress({ format: 2 }), /format 2/);
});

test("a save by level number follows its levels into a longer release", () => {
  const progress = new loader.Progress();
  progress.recordByNumber({ packs: [{ id: "one", starsToUnlock: 0, levels: ["a", "b"] }] }, [3, 1]);
  const packs = [{ id: "one", starsToUnlock: 0, levels: ["b", "a", "c"] }];
  progress.record(packs, "c", 2);
  const reloaded = new loader.Progress(JSON.parse(JSON.stringify(progress)));
  assert.deepEqual([reloaded.stars("b"), reloaded.stars("a"), reloaded.stars("c")], [1, 3, 2]);
});

test("an export and a save of version 1 are read", async () => {
  const sample = (path) => readFile(new URL(`version-1/${path}`, import.meta.url), "utf8");
  const game = await loader.loadGame("lights-out", (path) => sample(`export/${path}`));
  assert.deepEqual([game.levels.size, game.releases.length, await game.names("en")], [5, 2, ["One", "Two"]]);
  assert.equal((await game.daily("2027-01-01")).date, "2027-01-01");
  const save = JSON.parse(await sample("save.json"));
  assert.deepEqual(new loader.Progress(save).toJSON(), save);
});
