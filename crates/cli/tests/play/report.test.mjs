// The boards that the report's script draws.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Project } from "./project.mjs";
import { visit } from "./tester.mjs";

test("a walled map is drawn in one piece, though its top rows have no spaces", async (t) => {
  const project = new Project(t, "sokoban");
  const rows = ["#####", "#@$.#", "#   #", "#####"];
  project.write("levels.jsonl", JSON.stringify({ board: { rows } }));
  project.run("audit", "levels.jsonl", "--report", "page.html", "--", "node", "packs/sokoban/sokoban.mjs");
  const { page } = await visit(t, pathToFileURL(join(project.root, "page.html")).href, { name: null });
  await page.locator("[data-board]").first().scrollIntoViewIfNeeded();
  assert.equal((await page.locator(".words").first().textContent()).trimEnd(), rows.join("\n"));
});
