import { expect, test } from "vitest";
import { levelsOf, visit } from "../support/player";
import { benchOf } from "./bench";

async function cachedPlayer() {
  const it = benchOf(await visit({ serviceWorkers: "allow" }));
  await it.open();
  await it.link("Workbench").waitFor();
  await expect.poll(() => it.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  return it;
}

const kept = (it) =>
  it.page.evaluate(async () => (await (await caches.open("levelwright-workbench")).keys()).map(({ url }) => url));

async function worksOffline(it) {
  it.site.stop();
  await it.open("workbench");
  await it.page.reload();
  await it.click("Check uniqueness");
  await it.sees("At least 2 solutions.");
}

test("the player loads none of the workbench, which opens a pack level and then works offline", async () => {
  const it = await cachedPlayer();
  const [level] = levelsOf("skyline");
  await it.page.reload();
  await it.openLevel("skyline", level);
  await it.click("How to play");
  expect(it.site.requests.filter((path) => path.includes("workbench"))).toEqual([]);
  await it.link("Open in the workbench").click();
  expect(await it.exported("json")).toEqual({
    ...level.board,
    metadata: { title: expect.stringMatching(/^Skyline, .+: Level 1$/) },
  });
  await expect.poll(() => kept(it)).toHaveLength(4);
  await worksOffline(it);
});

test("Settings keeps the workbench offline without opening it", async () => {
  const it = await cachedPlayer();
  await it.click("Settings");
  await it.click("Keep the workbench offline");
  await it.sees("The workbench now works offline.");
  await worksOffline(it);
});

test("an earlier version of the workbench is replaced on a visit to the player", async () => {
  const it = await cachedPlayer();
  await it.page.evaluate(async () =>
    (await caches.open("levelwright-workbench")).put("assets/workbench-old.js", new Response("")),
  );
  await it.page.reload();
  await expect.poll(async () => (await kept(it)).map((url) => url.endsWith("-old.js"))).toEqual(Array(4).fill(false));
  await worksOffline(it);
});
