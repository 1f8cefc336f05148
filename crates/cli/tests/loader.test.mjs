// Tests the loader of the export in $EXPORT, once it is compiled, against that export's vectors and packs.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

const read = (path) => readFile(join(process.env.EXPORT, path), "utf8");
const loader = await import(pathToFileURL(join(process.env.EXPORT, "levelwright.js")));
const vectors = JSON.parse(await read("vectors.json"));

const untested = new Set(Object.keys(vectors));

function each(section, check) {
  untested.delete(section);
  test(`the ${section} vectors`, async () => {
    assert.ok(vectors[section].length >= 3);
    for (const [step, vector] of vectors[section].entries()) await check(vector, step);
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

each("badPlays", ({ rule, play, error }) => assert.throws(() => loader.stars(rule, play), new RegExp(error)));

function takesNothing(change, about) {
  const progress = new loader.Progress({ stars: { a: 1 } });
  const before = progress.toJSON();
  assert.throws(() => change(progress), /save|stars|JSON/, about);
  assert.deepEqual(progress.toJSON(), before, about);
}

each("saves", ({ text, save }) => assert.deepEqual(new loader.Progress(JSON.parse(text)).toJSON(), save));
each("badSaves", ({ text }) => takesNothing((progress) => progress.merge(JSON.parse(text)), text));
each("byNumber", ({ packs, stars, save }) => {
  if (!save) return takesNothing((progress) => progress.recordByNumber({ packs }, stars));
  const progress = new loader.Progress();
  progress.recordByNumber({ packs }, stars);
  assert.deepEqual(progress.toJSON(), save);
});

const load = ({ game, files }) => loader.loadGame(game, async (path) => files[path]);

each("exports", async ({ packs, levels, releases, names, dailies, ...vector }) => {
  const game = await load(vector);
  assert.deepEqual([game.packs, [...game.levels.values()], game.releases], [packs, levels, releases]);
  for (const locale in names) assert.deepEqual(await game.names(locale), names[locale]);
  for (const date in dailies) assert.deepEqual((await game.daily(date)) ?? null, dailies[date]);
});
each("badExports", (vector) => assert.rejects(load(vector), new RegExp(vector.error)));

test("no section of the vectors is passed over", () => assert.deepEqual([...untested], ["format"]));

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

test("a win that lacks what its rule reads earns nothing", () => {
  const rules = { moves: { kind: "par", par: 5 }, seconds: { kind: "time", seconds: 60 } };
  for (const [key, rule] of Object.entries({ ...rules, score: { kind: "score", thresholds: [-3, -2, -1] } })) {
    for (const value of [undefined, null, Number.NaN, "4"]) {
      assert.throws(() => loader.stars(rule, { won: true, [key]: value }), new RegExp(key));
    }
    assert.equal(loader.stars(rule, { won: false }), 0);
  }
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

test("an export of version 2 is read, with its titles, stars by moves and releases as edits", async () => {
  const sample = (path) => readFile(new URL(`version-2/export/${path}`, import.meta.url), "utf8");
  const game = await loader.loadGame("walk", sample);
  const { title, author, stars } = game.levels.get("fca6ae3f3676d7ec");
  assert.deepEqual([title, author, stars], ["Café", "Bo", { kind: "moves", three: 6, two: 9 }]);
  const names = game.releases.map(({ name }) => name);
  assert.deepEqual(names, ["1.0", "1.0.1", "1.2", "2.0"]);
  assert.deepEqual(game.releases[2].packs[1].levels, ["10a8b44e725f7779", "0fa4be2aa0362644", "4f7e330004b8b5af"]);
});
