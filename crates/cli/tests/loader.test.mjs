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

test("a malformed save is refused, and a merge that throws takes nothing", () => {
  const saves = [{ stars: [3, 2, 1] }, { levels: { 1: 3 } }, { stars: 7 }, { openPacks: "abc" }, { openLevels: [1] }];
  for (const save of [...saves, { stars: { a: 9 } }, { stars: { a: "3" } }, { dailies: null }, null, "{}", []]) {
    assert.throws(() => new loader.Progress(save), /save|stars/, JSON.stringify(save));
  }
  const progress = new loader.Progress({ format: 1, stars: { a: 1 }, coins: 5 });
  const before = progress.toJSON();
  assert.throws(() => progress.merge({ stars: { a: 3 }, dailies: { b: 1.5 } }));
  assert.throws(() => progress.recordByNumber({ packs: [{ id: "p", levels: ["a", "b"] }] }, [3, "x"]));
  assert.deepEqual(progress.toJSON(), before);
});

test("a win that lacks what its rule reads earns nothing", () => {
  const rules = { moves: { kind: "par", par: 5 }, seconds: { kind: "time", seconds: 60 } };
  for (const [key, rule] of Object.entries({ ...rules, score: { kind: "score", thresholds: [-3, -2, -1] } })) {
    for (const value of [undefined, null, Number.NaN, "4"]) {
      assert.throws(() => loader.stars(rule, { won: true, [key]: value }), new RegExp(key));
    }
    assert.equal(loader.stars(rule, { won: false }), 0);
  }
});

test("releases that the manifest gives as edits are whole once loaded", async () => {
  const pack = (id, levels) => ({ id, starsToUnlock: 0, levels });
  const releases = [
    { name: "1", packs: [pack("one", ["a", "b"]), pack("two", ["c", "d", "e"])] },
    { name: "2", edits: [[0, 1], pack("two", ["x", [3, 2]])] },
    { name: "3", edits: [[0, 2]] },
  ];
  const manifest = { games: [{ id: "g", packs: [], daily: null, names: {}, releases }], sha256: {} };
  const game = await loader.loadGame("g", async () => JSON.stringify(manifest));
  assert.deepEqual(game.releases[2], { name: "3", packs: [pack("one", ["a", "b"]), pack("two", ["x", "d", "e"])] });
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
