// What the page does round the board: gates, the log, hints, the designer's switch, edits and sifting.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Project } from "./project.mjs";
import { visit } from "./tester.mjs";

const [PLAN, RULES] = ["packs/corridor/plan.toml", "packs/corridor/rules.mjs"];
const [EAST, WEST] = ["ArrowRight", "ArrowLeft"];
const results = (project) =>
  project.log("corridor").map(({ won, moves, hints }) => `won ${won} moves ${moves} hints ${hints}`);

const unsent = (page) => page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("unsent")));

async function start(t, options) {
  const project = Project.corridors(t);
  const [link] = await project.play();
  return { project, link, tester: await visit(t, link, options) };
}

test("stars open levels and packs, and stay with the name", async (t) => {
  const { link, tester } = await start(t, { device: "phone", name: null });
  await tester.sees("Thanks for testing");
  await tester.inspect("name");
  await tester.signIn("Ada");
  await tester.sees("Opens with 5 more stars");
  assert.equal(await tester.link("Level 2,").count(), 0);
  await tester.open("Level 1");
  await tester.keys(WEST, EAST, EAST, EAST);
  assert.equal(await tester.stars(), "2 of 3 stars");
  await tester.link("Next level").tap();
  await tester.hasMade(0);
  await tester.keys(WEST, EAST, EAST, EAST, EAST);
  await tester.link("All levels").tap();
  await tester.sees("Opens with 1 more star");
  await tester.inspect("packs");
  await tester.open("Level 1");
  await tester.keys(WEST, "z", EAST, EAST);
  assert.equal(await tester.stars(), "3 of 3 stars");
  const elsewhere = await visit(t, link);
  await elsewhere.open("Level 3");
  const other = await visit(t, `${link}`, { name: "Bo" });
  await other.page.goto(`${link}#/corridor/3`);
  await other.sees("Bo has 0 stars");
});

test("a loss, a restart and leaving are lost attempts, and only looking is none", async (t) => {
  const { project, tester } = await start(t);
  await tester.open("Level 1");
  await tester.button("Restart").click();
  await tester.link("Levels").click();
  await tester.open("Level 1");
  await tester.keys(WEST, WEST);
  await tester.button("Try again").click();
  await tester.button("rest").click();
  await tester.sees("No move is left");
  await tester.button("Hint").click();
  await tester.sees("This can no longer be won. Undo 1 move");
  await tester.button("Restart").click();
  await tester.hasMade(0);
  await tester.keys(WEST, "?");
  await tester.sees("Try right");
  await tester.link("Levels").click();
  await tester.open("Level 1");
  await tester.keys(EAST, WEST, EAST);
  await tester.hasMade(3);
  await tester.page.goto("about:blank");
  await eventually(() => results(project).length >= 4);
  assert.deepEqual(results(project), [
    "won 0 moves 2 hints 0",
    "won 0 moves 1 hints 0",
    "won 0 moves 1 hints 1",
    "won 0 moves 3 hints 0",
  ]);
});

test("a reload goes on with the same attempt", async (t) => {
  const { project, tester } = await start(t, { hasFakeClock: true });
  await tester.page.clock.pauseAt(Date.now() + 3_600_000);
  await tester.open("Level 1");
  await tester.page.clock.fastForward(7_000);
  await tester.keys(WEST, "?");
  await tester.sees("Try right");
  for (let count = 0; count < 2; count++) {
    await tester.page.reload();
    await tester.hasMade(1);
  }
  assert.equal(await tester.cell(1, 2).getAttribute("aria-label"), "Row 1, column 2: player");
  await tester.keys(EAST, EAST, EAST);
  await tester.stars();
  await tester.page.reload();
  await tester.hasMade(0);
  assert.deepEqual(results(project), ["won 1 moves 4 hints 1"]);
  assert.equal(project.log("corridor")[0].seconds, "7.0");
  assert.deepEqual(await unsent(tester.page), []);
});

test("closing the page after a reload logs one loss", async (t) => {
  const { project, tester } = await start(t);
  await tester.open("Level 1");
  await tester.keys(WEST);
  await tester.hasMade(1);
  await tester.page.reload();
  await tester.hasMade(1);
  await tester.keys(EAST);
  await tester.hasMade(2);
  const next = await tester.page.context().newPage();
  await next.goto(tester.page.url());
  await tester.page.close({ runBeforeUnload: true });
  await eventually(() => results(project).length > 0);
  assert.deepEqual(results(project), ["won 0 moves 2 hints 0"]);
  assert.deepEqual(await unsent(next), []);
});

test("a browser that cannot tell a close from a reload logs the loss at its next visit", async (t) => {
  const { project, link, tester } = await start(t, { hasFakeClock: true });
  const context = tester.page.context();
  await context.addInitScript("delete window.onpageswap");
  await tester.page.reload();
  await tester.open("Level 1");
  await tester.keys(WEST);
  await tester.hasMade(1);
  await tester.page.reload();
  await tester.hasMade(1);
  await tester.page.close({ runBeforeUnload: true });
  const next = await context.newPage();
  await next.goto(link);
  await eventually(async () => (await unsent(next)).length > 0);
  assert.deepEqual(results(project), []);
  await context.clock.fastForward(60_000);
  await eventually(async () => (await unsent(next)).length === 0);
  assert.deepEqual(results(project), ["won 0 moves 1 hints 0"]);
});

test("time away and time idle are left out", async (t) => {
  const { project, tester } = await start(t, { hasFakeClock: true });
  const { clock } = tester.page;
  const hide = (isHidden) =>
    tester.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, isHidden);
  await clock.pauseAt(Date.now() + 3_600_000);
  await tester.open("Level 1");
  await clock.fastForward(7_000);
  await tester.keys(EAST);
  await hide(true);
  await clock.fastForward(20_000);
  await hide(false);
  await clock.fastForward(600_000);
  await tester.keys(EAST);
  await tester.stars();
  assert.equal(project.log("corridor")[0].seconds, "37.0");
});

test("an attempt that ends while the server is down is logged when it is back", async (t) => {
  const { project, link, tester } = await start(t);
  await tester.open("Level 1");
  await tester.keys(EAST);
  await tester.hasMade(1);
  await project.kill();
  await tester.button("Restart").click();
  await tester.sees("still running?");
  await project.play("--port", new URL(link).port);
  await eventually(() => results(project).length > 0);
  assert.deepEqual(results(project), ["won 0 moves 1 hints 0"]);
});

test("the designer opens any level, steps through its line, and is not logged", async (t) => {
  const { project, tester } = await start(t);
  await tester.open("Level 1");
  await tester.keys(WEST);
  await tester.page.getByRole("switch").check();
  await tester.sees("It can still be won, in 3 moves");
  await tester.page.getByRole("switch").uncheck();
  await tester.hasMade(0);
  await tester.page.getByRole("switch").check();
  await tester.link("Levels").click();
  await tester.open("Level 4");
  await tester.page.getByRole("heading", { name: "Stored line" }).waitFor();
  await tester.sees("5, proved");
  await tester.sees("33% of moves");
  await tester.button("Step on").click();
  await tester.sees("It can still be won, in 4 moves");
  await tester.inspect("designer");
  await tester.button("rest").click();
  await tester.sees("It can no longer be won");
  await tester.keys("z", EAST, EAST, EAST, EAST);
  await tester.sees("A designer's play is not logged");
  assert.equal(project.has("playtests"), false);
});

test("a level that was seen as the designer is not logged under that name, even with the switch off", async (t) => {
  const { project, link, tester } = await start(t, { device: "phone", name: null });
  await tester.page.getByRole("switch").check();
  await tester.open("Level 1");
  await tester.sees("It can still be won");
  await tester.page.getByRole("switch").uncheck();
  await tester.page.getByLabel("Your name").fill("Ada");
  await tester.keys("Enter");
  await tester.sees("You saw this level as the designer");
  await tester.inspect("peeked");
  await tester.keys(EAST);
  await tester.hasMade(1);
  await tester.page.reload();
  await tester.hasMade(1);
  await tester.button("Restart").click();
  await tester.hasMade(0);
  await tester.keys(EAST, EAST);
  await tester.sees("A designer's play is not logged");
  assert.equal(project.has("playtests"), false);

  await tester.link("Levels").first().click();
  await tester.button("Change name").click();
  await tester.signIn("Bo");
  await tester.open("Level 1");
  await tester.keys(EAST, EAST);
  await tester.link("Next level").click();
  await tester.hasMade(0);
  const otherTab = await tester.page.context().newPage();
  await otherTab.goto(`${link}#/corridor/2`);
  await otherTab.getByRole("switch").check();
  await otherTab.getByText("It can still be won").waitFor();
  await tester.keys(EAST, EAST, EAST);
  await tester.sees("A designer's play is not logged");
  assert.deepEqual(
    project.log("corridor").map(({ player, moves }) => [player, moves]),
    [["Bo", "2"]],
  );
});

test("every legal move is in a list, which the keyboard opens and plays", async (t) => {
  const { tester } = await start(t, { device: "phone" });
  await tester.open("Level 1");
  assert.equal(await tester.button("east").count(), 0);
  await tester.button("Hint").focus();
  await tester.keys("Tab", "Enter");
  await tester.button("east").waitFor();
  assert.deepEqual(await tester.page.locator("details button").allTextContents(), ["east", "rest", "west"]);
  await tester.inspect("moves");
  await tester.keys("Tab", "Enter");
  await tester.hasMade(1);
  await tester.keys("Space");
  assert.equal(await tester.stars(), "3 of 3 stars");
});

test("a piece named in words is dragged, on a board whose spaces are outside it", async (t) => {
  const project = Project.corridors(t);
  project.change(RULES, (text) => text.replace('"west"', '"red left"').replace('"east"', '"red right"'));
  project.change(RULES, (text) => text.replace("protocol: 1,", 'protocol: 1, fields: ["view"],'));
  const view = String.raw`view: "  .  \n" + state.replace("@", "R") + "\n ... "`;
  project.change(RULES, (text) => text.replace("({ state, ", `({ state, ${view}, `));
  project.run("generate");
  const [link] = await project.play();
  const tester = await visit(t, link, { device: "phone" });
  await tester.open("Level 1");
  assert.equal(await tester.cell(1, 1).getAttribute("aria-label"), "Row 1, column 1: outside");
  const fillOf = (cell) => cell.evaluate((it) => getComputedStyle(it).backgroundColor);
  assert.notEqual(await fillOf(tester.cell(1, 1)), await fillOf(tester.cell(1, 3)));
  await tester.inspect("named-piece");
  await tester.drag(tester.cell(2, 3), 0, 1);
  await tester.hasMade(1);
  await tester.drag(tester.cell(2, 4), 0, 1);
  assert.equal(await tester.stars(), "3 of 3 stars");
});

test("saving the plan or the rules reloads the level, and a mistake is shown", async (t) => {
  const { project, tester } = await start(t);
  const pack = project.read("packs/corridor/pack-1.json");
  await tester.page.getByRole("switch").check();
  await tester.open("Level 1");
  await tester.keys(EAST);
  project.change(RULES, (text) => text.replace('"rest"', '"doze"'));
  await tester.button("doze").waitFor();
  await tester.hasMade(1);
  project.change(PLAN, (text) => text.replace("gate = 5", "gaet = 5"));
  await tester.sees("unknown key `gaet`");
  project.change(PLAN, (text) => text.replace("gaet", "gate").replace('"^.@.*"', '"^..@*"'));
  await tester.sees("1, proved");
  await tester.sees("in memory only");
  assert.equal(await tester.cell(1, 4).getAttribute("aria-label"), "Row 1, column 4: player");
  assert.equal(await tester.page.locator("#problem").isHidden(), true);
  assert.equal(project.read("packs/corridor/pack-1.json"), pack);
});

test("a file is sifted, and what the game and its levels say stays text", async (t) => {
  const project = Project.corridors(t);
  const markup = "<img src=x onerror=alert(1)>";
  const levels = [6, 7, 8].map((par) => ({
    board: { row: `^@${".".repeat(par - 1)}*` },
    par,
    moves: Array(par).fill("east"),
    title: markup,
  }));
  project.write("grown.jsonl", levels.map((level) => `${JSON.stringify(level)}\n`).join(""));
  project.write(
    "packs/corridor/star.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><circle cx="4" cy="4" r="4"/></svg>',
  );
  project.change(RULES, (text) => text.replace('"rest"', JSON.stringify(markup)));
  project.change(
    PLAN,
    (text) =>
      `${text}[tiles]\n"@" = { emoji = "<b>", colour = "tomato", name = "${markup}" }\n"*" = { picture = "star.svg" }\n`,
  );
  const [link] = await project.play("corridor", "--sift", "grown.jsonl");
  const tester = await visit(t, link, { device: "phone", name: null });
  await tester.open("Candidate 1");
  await tester.button(markup).waitFor();
  await tester.sees("It can still be won, in 6 moves");
  assert.equal(await tester.page.locator(".credit").textContent(), markup);
  assert.equal(await tester.cell(1, 2).getAttribute("aria-label"), `Row 1, column 2: ${markup}`);
  assert.equal(
    await tester
      .cell(1, 2)
      .locator("span")
      .evaluate((it) => getComputedStyle(it).backgroundColor),
    "rgb(255, 99, 71)",
  );
  assert.deepEqual(await tester.page.locator("img").evaluateAll((all) => all.map((it) => it.naturalWidth)), [9]);
  await tester.inspect("sift");
  for (const [verdict, next] of [
    ["Keep", "Candidate 2"],
    ["Drop", "Candidate 3"],
    ["Keep", "2 of 3 kept"],
  ]) {
    await tester.button(verdict).tap();
    await tester.sees(next);
  }
  await tester.open("Candidate 1");
  await tester.button("Drop").tap();
  await tester.sees("1 of 3 kept");
  const read = (path) => project.read(path).trim().split("\n").map(JSON.parse);
  assert.deepEqual(read("grown.kept.jsonl"), [levels[2]]);
  assert.deepEqual(read("grown.dropped.jsonl"), [levels[1], levels[0]]);
  assert.deepEqual(read("grown.jsonl"), levels);
});
