// Every screen of the app, in a state worth looking at.

import { levelsOf, progressOf } from "./player";
import { shipped, witness } from "./site";

export async function tour(player, look) {
  const { page, open, openLevel, play, button, sees, link, store } = player;
  const { games } = shipped("manifest.json");
  const stop = async (name, landmark) => {
    await sees(landmark);
    await look(name);
  };
  const skyline = games.find(({ id }) => id === "skyline").packs.flatMap((pack) => shipped(pack).levels);
  const city = skyline.filter(({ board }) => board.size === 5)[3];
  const largest = skyline.findLast(({ board }) => skyline.every((other) => other.board.size <= board.size));
  const variants = games.find(({ id }) => id === "sudoku-variants").packs.map((pack) => shipped(pack).levels[0]);
  const variant = variants.findLast(({ board }) => board.size === 9) ?? variants[0];
  const lamps = levelsOf("lights-out", 3)[0];
  const won = progressOf(skyline.slice(0, 17), 3);
  for (const at of [3, 8, 13]) won.stars[skyline[at].id] = 2;
  const dailies = Object.fromEntries(["03", "04", "07", "08", "09"].map((day) => [`2027-03-${day}/x`, 2 + (day % 2)]));
  await store({
    "progress/skyline": { ...won, dailies, openLevels: [city.id, largest.id] },
    "progress/sudoku-variants": { format: 1, openLevels: [variant.id] },
    "progress/lights-out": { format: 1, openLevels: [lamps.id] },
  });

  await open();
  await stop("home", "48 stars");
  await button("Settings").click();
  await stop("settings", "Export progress");
  await button("Close").click();
  await open("play/skyline");
  await stop("packs", "3-day streak");
  await link("Calendar").click();
  await stop("calendar", "A new puzzle at");
  await open(`play/skyline/pack/${shipped("skyline/pack-1.json").pack}`);
  await stop("levels", /^\d+ of \d+ stars$/);

  await openLevel("skyline", city);
  await button("Next").click();
  await stop("tutorial", "hidden");
  await button("Next").click();
  await button("Next").click();
  await stop("tutorial-task", "It sees 1 tower");
  await button("Play").click();
  const line = witness("skyline", city.id);
  const half = Math.ceil(line.length * 0.6);
  await play(line.slice(0, half));
  await button("Pencil").click();
  await play([line.at(-1), line.at(-1).replace(/\d$/, (digit) => (digit % 5) + 1)]);
  await button("Pencil").click();
  await play([line[half]]);
  await stop("skyline", "Three stars within");
  await play([line[half].replace(/\d$/, (digit) => (digit % 5) + 1)]);
  await button("Check").click();
  await stop("mistake", "can no longer be won");
  await button("Rewind 1 step").click();
  await button("Pause").click();
  await stop("paused", "Resume");
  await button("Resume").click();
  await button("Share code").click();
  await stop("share", "Copy");
  await button("Close").click();
  await button("How to play").click();
  await stop("help", "Pencil on or off");
  await button("Close").click();
  await play(line.slice(half + 1));
  await stop("win", "Replay");

  for (const [name, game, level] of [
    ["hint", "skyline", largest],
    ["sudoku", "sudoku", levelsOf("sudoku")[0]],
    ["variant", "sudoku-variants", variant],
  ]) {
    await openLevel(game, level);
    await play(witness(game, level.id).slice(0, 5));
    for (const step of ["Hint", "Name the idea", "Explain why", "Show the result"]) await button(step).click();
    await page.locator(".effect").waitFor();
    await look(name);
  }
  await openLevel("lights-out", lamps);
  await button("Hint").click();
  await stop("lights-out", "The shortest win");
  await openLevel("pig", levelsOf("pig")[0]);
  await play(witness("pig", levelsOf("pig")[0].id).slice(0, 8));
  await player.saved(`pig/${levelsOf("pig")[0].id}`, 8);
  await stop("pig", "Turns left");
  await open("play/pig/endless");
  await stop("endless", "Bank all you can");
  await open("play/nothing");
  await stop("not-found", "no such page");
}
