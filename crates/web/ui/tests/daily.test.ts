import { expect, test } from "vitest";
import { addDays, longDate } from "../src/content/calendar";
import { visit } from "./support/player";
import { shipped, witness } from "./support/site";

const GAME = "lights-out";
const dayOf = (date) => shipped(`${GAME}/daily-${date.slice(0, 4)}.json`).days.find((day) => day.date === date);
const withRollover =
  (rollover) =>
  ({ site }) =>
    site.edit("manifest.json", ({ games }) => Object.assign(games.find(({ id }) => id === GAME).daily, { rollover }));

test("over midnight on the day the clocks change, a new daily comes and the unfinished one keeps its date", async () => {
  const options = { timezoneId: "America/New_York", now: "2027-03-14T23:00:00-04:00", prepare: withRollover("local") };
  const { page, context, open, link, play, saved, sees, result, win } = await visit(options);
  const sunday = dayOf("2027-03-14");
  const line = witness(GAME, sunday.id);
  await open(`play/${GAME}`);
  await link("Play today").click();
  await play(line.slice(0, 1));
  await saved(`${GAME}/${sunday.id}/2027-03-14`, 1);
  await context.clock.fastForward("01:01:00");
  await sees("The puzzle for 15 March 2027 is ready");
  expect(await page.title()).toMatch("14 March 2027");
  await open(`play/${GAME}`);
  await link("Finish 14 March 2027").click();
  await play(line.slice(1));
  expect(await result()).toBe("3 of 3 stars");
  await link("Calendar").click();
  await link("14 March 2027, 3 of 3 stars").waitFor();
  await link("15 March 2027").click();
  await win(GAME, dayOf("2027-03-15"));
  await sees("2-day streak");
});

test("the mark for today's daily goes at midnight", async () => {
  const { context, open, store, link } = await visit({ now: "2027-03-10T23:00:00Z" });
  await store({ [`progress/${GAME}`]: { format: 1, dailies: { [`2027-03-10/${dayOf("2027-03-10").id}`]: 2 } } });
  await open();
  await expect.poll(() => link("Lights Out").textContent()).toMatch("Daily done");
  await context.clock.fastForward("01:01:00");
  await expect.poll(() => link("Lights Out").textContent()).toMatch("New daily");
});

test.each([
  ["local", "Pacific/Kiritimati", "2027-06-02T00:30:00+14:00"],
  ["local", "Pacific/Pago_Pago", "2027-06-02T23:30:00-11:00"],
  ["utc", "Pacific/Kiritimati", "2027-06-02T10:30:00Z"],
  ["utc", "Pacific/Pago_Pago", "2027-06-02T10:30:00Z"],
])("with a %s rollover, %s gets the board of 2 June at %s", async (rollover, timezoneId, now) => {
  const { open, link, win } = await visit({ timezoneId, now, prepare: withRollover(rollover) });
  await open(`play/${GAME}`);
  await link("Play today").click();
  expect(await win(GAME, dayOf("2027-06-02"))).toBe("3 of 3 stars");
});

test("past the calendar's end a proved board is served, and tomorrow's is not", async () => {
  const { from, until } = shipped("manifest.json").games.find(({ id }) => id === GAME).daily;
  const date = addDays(until, 3);
  const { open, link, win, sees } = await visit({ now: `${date}T12:00:00Z` });
  await open(`play/${GAME}/daily/${addDays(date, 1)}`);
  await sees("is not out yet");
  await open(`play/${GAME}`);
  await link("Play today").click();
  expect(await win(GAME, dayOf(addDays(from, 2)))).toBe("3 of 3 stars");
  await link("Calendar").click();
  await link(`${longDate(date)}, 3 of 3 stars`).waitFor();
});

test("a daily replaced in mid-play does not get the old moves", async () => {
  const { page, site, open, play, saved, sees, win } = await visit();
  const [day, other] = [dayOf("2027-03-10"), dayOf("2027-09-09")];
  await open(`play/${GAME}/daily/${day.date}`);
  await play(["r1c1"]);
  await saved(`${GAME}/${day.id}/${day.date}`, 1);
  site.edit(`${GAME}/daily-2027.json`, ({ days }) => {
    days[days.findIndex(({ date }) => date === day.date)] = { ...other, date: day.date };
  });
  await page.reload();
  await sees("0 moves");
  expect(await win(GAME, other)).toBe("3 of 3 stars");
});
