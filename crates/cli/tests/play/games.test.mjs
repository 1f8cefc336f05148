// The example games, each won on a phone by touch and on a desktop by mouse or keys.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { BUILT, Project } from "./project.mjs";
import { DEVICES, visit } from "./tester.mjs";

const STEPS = { u: [-1, 0], d: [1, 0], l: [0, -1], r: [0, 1] };
const ARROWS = { u: "ArrowUp", d: "ArrowDown", l: "ArrowLeft", r: "ArrowRight" };

/** Wins the first levels along their stored lines. `playMove` works the page, and knows nothing of its code. */
async function win(t, project, game, count, playMove) {
  // A copy may make the plan look newer than its levels, and `play` would then make them again.
  project.write(`packs/${game}/proofs.json`, project.read(`packs/${game}/proofs.json`));
  const [link] = await project.play();
  const levels = project.levels(game).slice(0, count);
  for (const device of Object.keys(DEVICES)) {
    const tester = await visit(t, link, { device, name: device });
    await tester.open("Level 1");
    for (const { level, line } of levels) {
      if (level > 1) await tester.touch(tester.link("Next level"));
      await tester.hasMade(0);
      if (level === count) await tester.inspect(game);
      for (const [at, move] of line.entries()) {
        await playMove(tester, move);
        await tester.hasMade(at + 1);
      }
      assert.equal(await tester.stars(), "3 of 3 stars");
    }
    await tester.inspect(`${game}-won`);
    const logged = project.log(game).filter(({ player }) => player === device);
    assert.deepEqual(
      logged.map(({ level, won, moves }) => [level, won, moves]),
      levels.map(({ id, line }) => [id, "1", String(line.length)]),
    );
  }
}

test("Sokoban is won by swipes and by arrow keys", async (t) => {
  await win(t, new Project(t, "sokoban"), "sokoban", 2, (tester, move) => {
    const way = move[0].toLowerCase();
    return tester.device === "phone" ? tester.drag(tester.cell(2, 4), ...STEPS[way]) : tester.keys(ARROWS[way]);
  });
});

test("water sort is won by tapping tubes, and by their numbers", async (t) => {
  await win(t, new Project(t, "water-sort"), "water-sort", 2, async (tester, move) => {
    for (const tube of move.split(">")) {
      if (tester.device === "phone") await tester.page.getByRole("gridcell", { name: `Tube ${tube}:` }).tap();
      else await tester.keys(tube);
    }
  });
});

test("match-3 is won by swiping a fruit, and by clicking the two in either order", async (t) => {
  await win(t, new Project(t, "match-3"), "match-3", 1, async (tester, move) => {
    const [row, column, toRow, toColumn] = move.match(/\d+/g).map(Number);
    if (tester.device === "phone") return tester.drag(tester.cell(row, column), toRow - row, toColumn - column);
    await tester.cell(toRow, toColumn).click();
    await tester.cell(row, column).click();
  });
});

test("sliding blocks, a game in Rust, is won by dragging", async (t) => {
  const project = new Project(t, "sliding-blocks", join(BUILT, "debug/sliding-blocks"));
  await win(t, project, "blocks", 2, async (tester, move) => {
    const cells = await tester.page.getByRole("gridcell", { name: new RegExp(`: ${move[0]}$`) }).all();
    const isAcross = (await cells[0].boundingBox()).y === (await cells[1].boundingBox()).y;
    const distance = Number(move.slice(1));
    await tester.drag(cells[0], isAcross ? 0 : distance, isAcross ? distance : 0);
  });
});

test("Lights Out is won by taps, and by the keyboard's cursor", async (t) => {
  const project = new Project(t);
  project.run("init", "--engine", "lights-out");
  await win(t, project, "lights-out", 1, async (tester, move) => {
    const [row, column] = move.match(/\d+/g).map(Number);
    if (tester.device === "phone") return tester.cell(row, column).tap();
    await tester.keys(...Array(5).fill(["ArrowUp", "ArrowLeft"]).flat());
    await tester.keys(...Array(row - 1).fill("ArrowDown"), ...Array(column - 1).fill("ArrowRight"), "Enter");
  });
});

test("Skyline is won by choosing a cell and then its digit", async (t) => {
  const project = new Project(t);
  project.run("init", "--engine", "skyline");
  await win(t, project, "skyline", 1, async (tester, move) => {
    const [row, column, digit] = move.match(/\d+/g);
    // The clues round the grid take the first row and column.
    await tester.touch(tester.cell(Number(row) + 1, Number(column) + 1));
    await (tester.device === "phone" ? tester.button(digit).tap() : tester.keys(digit));
  });
});
