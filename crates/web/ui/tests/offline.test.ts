import { expect, test } from "vitest";
import { levelsOf, visit } from "./support/player";
import { shipped } from "./support/site";

async function cached() {
  const player = await visit({ serviceWorkers: "allow" });
  await player.open();
  await expect.poll(() => player.page.evaluate(() => navigator.serviceWorker.controller?.state)).toBe("activated");
  return player;
}

test("after one load of the home page, every game plays with the server gone", async () => {
  const { site, context, newTab, page } = await cached();
  site.stop();
  await context.setOffline(true);
  const later = await newTab();
  await page.close();
  for (const { id, daily } of shipped("manifest.json").games) {
    await later.openLevel(id, levelsOf(id)[0]);
    if (id === "skyline") expect(await later.win(id, levelsOf(id)[0])).toMatch(/^[1-3] of 3/);
    if (!daily) continue;
    await later.open(`play/${id}/daily/2027-03-10`);
    await later.button("Hint").waitFor();
  }
});

test("an update replaces the old cache", async () => {
  const { page, site, open, sees, button } = await cached();
  const copies = () =>
    page.evaluate(async () => {
      const all = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
      return all.flat().flatMap(({ url }) => (url.includes("pig/names/en.json") ? url : []));
    });
  const [before] = await copies();
  await open("play/pig");
  site.edit("pig/names/en.json", (names) => Object.assign(names, { "pig.pack-name.1": "Fresh paint" }));
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await button("Reload").click();
  await sees("Fresh paint");
  await expect.poll(copies).toHaveLength(1);
  expect(await copies()).not.toContain(before);
});
