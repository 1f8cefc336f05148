import { afterEach, expect, test } from "vitest";
import { isDate, streak } from "../src/content/calendar";
import { servedDate, today } from "../src/content/loader";
import { chooseLocale } from "../src/content/names";
import { advance, begin, isHistory, MAX_MOMENTS, travel } from "../src/shared/history";

const local = { from: "2022-01-01", until: "2022-12-31", rollover: "local", years: {} };
const utc = { ...local, rollover: "utc" };

function todayIn(zone, calendar, instant) {
  process.env.TZ = zone;
  return today(calendar, new Date(instant));
}
afterEach(() => {
  process.env.TZ = "UTC";
});

test("New York's midnights either side of daylight saving give different dailies", () => {
  const instants = ["13T04:59:59", "13T05:00:00", "14T03:59:59", "14T04:00:00"];
  const dates = instants.map((time) => todayIn("America/New_York", local, `2022-03-${time}Z`));
  expect(dates).toEqual(["2022-03-12", "2022-03-13", "2022-03-13", "2022-03-14"]);
});

test("a local rollover follows the zone, and a UTC one does not", () => {
  const zones = ["Pacific/Kiritimati", "Pacific/Pago_Pago"];
  const dates = (calendar) => zones.map((zone) => todayIn(zone, calendar, "2022-06-02T10:30:00Z"));
  expect(dates(local)).toEqual(["2022-06-03", "2022-06-01"]);
  expect(dates(utc)).toEqual(["2022-06-02", "2022-06-02"]);
});

test("an old rollover holds until the new one reaches the day of the change", () => {
  const changing = { ...utc, rolloverChange: { before: "local", effective: "2022-06-10" } };
  const at = (instant) => todayIn("Pacific/Pago_Pago", changing, instant);
  expect([at("2022-06-09T01:00:00Z"), at("2022-06-10T01:00:00Z")]).toEqual(["2022-06-08", "2022-06-10"]);
});

test("past its end the calendar starts again", () => {
  const served = ["2022-12-31", "2023-01-01", "2024-03-01"].map((date) => servedDate(local, date));
  expect(served).toEqual(["2022-12-31", "2022-01-01", "2022-03-02"]);
});

test("a streak survives until today is missed", () => {
  const won = { "2021-12-29": 1, "2021-12-31": 3, "2022-01-01": 1 };
  expect(["2022-01-01", "2022-01-02", "2022-01-03"].map((date) => streak(won, date))).toEqual([2, 2, 0]);
});

test("only real dates are dates", () => {
  expect(["2024-02-29", "2023-02-29", "2023-13-01", "today"].map(isDate)).toEqual([true, false, false, false]);
});

test("a locale is matched exactly, then by language, then falls back to English", () => {
  const offered = ["ar", "en", "pt_PT", "pt_BR"];
  const chosen = [["pt-BR"], ["fi", "ar-EG"], ["fi"]].map((wanted) => chooseLocale(offered, wanted));
  expect(chosen).toEqual(["pt_BR", "ar", "en"]);
});

test("history is bounded, and a new moment drops the redo", () => {
  let history = begin(0);
  for (let moment = 1; moment <= 700; moment++) history = advance(history, moment);
  expect(isHistory(history, Number.isInteger)).toBe(true);
  expect(travel(history, 9999).present).toBe(701 - MAX_MOMENTS);
  expect(travel(travel(history, 3), -1)).toMatchObject({ present: 698, future: [699, 700] });
  expect(advance(travel(history, 3), 1).future).toEqual([]);
});
