// A player in Chromium. Every visit fails its test if the page throws or asks another site for anything.

import { type Browser, chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { serve, shipped, witness } from "./site";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
/** Inside every shipped calendar, so that no test depends on the day that it runs. */
const NOW = "2027-03-10T12:00:00Z";

/** How long to wait for anything, in milliseconds. Lower it to see failures sooner. */
const PATIENCE = Number(process.env.LEVELWRIGHT_PATIENCE ?? 60_000);

let browser: Promise<Browser> | undefined;
afterAll(async () => (await browser)?.close());

export async function visit({ now = NOW, prepare, tutorial = false, ...options } = {}) {
  const executablePath = process.env.LEVELWRIGHT_CHROMIUM;
  if (!executablePath) throw new Error("run `cargo xtask test`, or set LEVELWRIGHT_CHROMIUM to Chromium's path");
  browser ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const site = await serve();
  const usual = { ...DESKTOP, serviceWorkers: "block", reducedMotion: "reduce", timezoneId: "UTC", locale: "en-GB" };
  const context = await (await browser).newContext({ ...usual, ...options });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => /Content Security/.test(line.text()) && faults.push(line.text()));
  context.on(
    "request",
    (it) =>
      it
        .url()
        .replace(/^blob:/, "")
        .startsWith(site.url) || faults.push(it.url()),
  );
  onTestFinished(async () => {
    await context.close();
    site.stop();
    expect(faults).toEqual([]);
  });
  if (now) await context.clock.install({ time: new Date(now) });
  await prepare?.({ site, context });
  const page = await context.newPage();
  const player = playerOf(page, site);
  if (!tutorial) await player.store({ settings: { format: 1, tutorialSeen: true } });
  return { ...player, context, newTab: async () => playerOf(await context.newPage(), site) };
}

export const levelsOf = (game, pack = 1) => shipped(`${game}/pack-${pack}.json`).levels;

/** Progress with these stars on these levels. */
export const progressOf = (levels, stars) => ({
  format: 1,
  stars: Object.fromEntries(levels.map((level) => [level.id, stars])),
});

function playerOf(page, site) {
  const button = (name) => page.getByRole("button", { name, exact: true });
  const cell = (name) => {
    const [, row, column] = /r(\d+)c(\d+)/.exec(name);
    // By role, every cell's name would be worked out again for each look.
    return page.locator(`[role=gridcell][aria-label^="Row ${row}, column ${column},"]:visible`);
  };
  const inStore = (writes) =>
    page.evaluate(
      (writes) =>
        new Promise((resolve, reject) => {
          const opening = indexedDB.open("levelwright");
          opening.onupgradeneeded = () => opening.result.createObjectStore("saves");
          opening.onerror = () => reject(opening.error);
          opening.onsuccess = () => {
            const transaction = opening.result.transaction("saves", "readwrite");
            const store = transaction.objectStore("saves");
            for (const [key, value] of Object.entries(writes)) store.put(value, key);
            const [keys, values] = [store.getAllKeys(), store.getAll()];
            transaction.oncomplete = () => {
              opening.result.close();
              resolve(Object.fromEntries(keys.result.map((key, at) => [key, values.result[at]])));
            };
          };
        }),
      writes,
    );

  const player = {
    page,
    site,
    button,
    cell,
    link: (name) => page.getByRole("link", { name }),
    label: (name) => cell(name).getAttribute("aria-label"),
    sees: (text) => page.getByText(text).first().waitFor(),
    open: (route = "") => page.goto(`${site.url}#/${route}`),
    stored: () => inStore({}),
    /** Leaves the app and writes records behind its back. */
    async store(records) {
      await page.goto(`${site.url}licences.txt`);
      await inStore(records);
    },
    async openLevel(game, level) {
      await player.open(`play/${game}/level/${level.id}`);
      await page.getByRole("heading", { name: `Level ${level.level}`, exact: true }).waitFor();
    },
    /** Plays moves with the mouse, or on a phone with a finger. */
    async play(line, how = "click") {
      // A tab at the back draws about once a second, and each click waits for frames.
      await page.bringToFront();
      for (const move of line) {
        const [name, digit] = move.split("=");
        if (move === "roll" || move === "hold") {
          await button(move === "roll" ? "Roll" : "Hold")[how]();
        } else {
          await cell(name)[how]();
          if (digit) await (digit === "0" ? button("Erase") : page.locator(`[data-digit="${digit}"]`))[how]();
        }
      }
    },
    /** Plays a level's witness line, and returns the stars shown. */
    async win(game, level, how) {
      await player.play(witness(game, level.id), how);
      return player.result();
    },
    result: () => page.getByRole("region", { name: "Result" }).getByRole("img").getAttribute("aria-label"),
    /** Waits until a game in hand has this many steps in the store. */
    saved: (key, steps) =>
      expect.poll(async () => (await player.stored())[`sitting/${key}`]?.history?.past.length).toBe(steps),
  };
  return player;
}
