import { expect, test } from "vitest";
import { SMALL, workbench } from "./bench";

test("keeping a hypothesis keeps what the main line gained meanwhile, and asks where they differ", async () => {
  const it = await workbench();
  await it.load(SMALL);
  await it.click("Start a hypothesis");
  await it.type("r1c2", "2");
  await it.sees("Playing on Hypothesis 1.");
  expect(await it.label("r1c2")).toMatch("2, in the hypothesis");
  await it.choose("Playing on", "0");
  await it.type("r4c1", "2");
  await it.choose("Playing on", "1");
  await it.click("Keep it");
  expect([await it.label("r1c2"), await it.label("r4c1")].join()).toMatch(/column 2, 2, region.*column 1, 2, region/);

  await it.click("Start a hypothesis");
  await it.type("r1c3", "4");
  await it.choose("Playing on", "0");
  await it.type("r1c3", "3");
  await it.choose("Playing on", "1");
  await it.click("Keep it");
  await it.sees("differ in r1c3");
  await it.click("Use the hypothesis");
  expect(await it.label("r1c3")).toMatch("column 3, 4,");
});

test("a double click removes one savepoint, what is removed comes back, and no name repeats", async () => {
  const it = await workbench();
  const names = () =>
    it.page.getByRole("button", { name: "Return to" }).evaluateAll((all) => all.map((one) => one.ariaLabel.slice(10)));
  await it.load(SMALL);
  for (let count = 0; count < 3; count++) await it.button("Add a savepoint").press("Enter");
  await it.button("Remove Savepoint 1").dblclick();
  await it.click("Add a savepoint");
  await expect.poll(names).toEqual(["Savepoint 2", "Savepoint 3", "Savepoint 4"]);
  await it.click("Bring back Savepoint 1");
  await expect.poll(names).toContain("Savepoint 1");
  await it.click("Start a hypothesis");
  await it.type("r1c2", "2");
  await it.click("Discard it");
  await it.click("Bring back Hypothesis 1");
  expect(await it.label("r1c2")).toMatch("2, in the hypothesis");
});

test("a replay says when it starts partway, and the focus follows it in and out", async () => {
  const it = await workbench();
  const focused = () => it.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent");
  await it.load({ ...SMALL, progress: { values: [".2..", "....", "....", "...."] } });
  await it.type("r1c3", "4");
  await it.click("Replay");
  await it.sees("The replay starts partway, with 1 digit entered.");
  expect(await focused()).toBe("Move");
  await it.click("End the replay");
  await expect.poll(focused).toBe("Replay");
});
