import { deflateRawSync } from "node:zlib";
import { expect, test } from "vitest";
import { benchOf, example, SMALL, workbench } from "./bench";

test("pictures, a level file and a share link are made in the browser, and a refusal names the rule", async () => {
  const it = await workbench();
  await it.load(example("liar"));
  await it.click("Export");
  expect(String((await it.downloaded("SVG")).buffer)).toMatch(/^<svg/);
  expect((await it.downloaded("PNG")).buffer.toString("latin1", 1, 4)).toBe("PNG");
  expect((await it.downloaded("PDF")).buffer.toString("latin1", 0, 5)).toBe("%PDF-");
  const level = await it.downloaded("Download as a level");
  expect(JSON.parse(level.buffer)).toEqual(example("liar"));
  await it.sees(`board_file = "boards/${level.name}"`);
  await it.choose("Format", "fpuzzles");
  await it.sees(/^This format cannot hold: false.*use Levelwright JSON or a share link/);
  await it.click("Close");
  const other = benchOf(await it.newTab());
  await other.page.goto(await it.exported("share"));
  expect(await other.exported("json")).toEqual(example("liar"));
  await other.click("Import");
  await other.field("Choose a file").setInputFiles({ ...level, buffer: level.buffer.subarray(0, 40) });
  await other.sees(`Cannot read ${level.name}: line`);
  await other.field("Choose a file").setInputFiles(level);
  await other.sees("This is a Levelwright puzzle.");
});

const preview = (it) => it.page.getByRole("dialog").getByRole("status").innerText();

/** Sends the page what a paste or a drop would. */
const send = (it, type, text) =>
  it.page.evaluate(
    ([type, text]) => {
      const data = new DataTransfer();
      if (type === "paste") data.setData("text", text);
      else data.items.add(new File([text], "dropped.txt"));
      const init = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
      document.body.dispatchEvent(type === "paste" ? new ClipboardEvent(type, init) : new DragEvent(type, init));
    },
    [type, text],
  );

test("a Penpa+ link pasted on the page is previewed, and its thermometer is enforced", async () => {
  const it = await workbench();
  // On a 4x4 board r1c1 is point 18, and a row is 8 points long.
  const boxes = ["75,83", "83,91", "91,99", "99,107", "89,90", "90,91", "91,92", "92,93"].map((edge) => `"${edge}":2`);
  const lines = [
    "sudoku,4,4,38,0,1,1,190,190,0,0,0,0,0,0,Title: Warm,Author: ,,,OFF,false",
    "[0,0,0,0]",
    "{}",
    `{zE:{${boxes}},zN:{"18":[1,1,"1"]},zT:[[19,20]],zY:{"27":[1,"star",1]}}`,
    "",
    "[18,1,1,1,5,1,1,1,5,1,1,1,5,1,1,1]",
  ];
  await it.grid.waitFor();
  await send(
    it,
    "paste",
    `https://example.com/penpa-edit/#m=edit&p=${deflateRawSync(lines.join("\n")).toString("base64")}`,
  );
  await expect.poll(() => preview(it)).toMatch(/enforces.*thermometer: 1.*title: Warm.*Warnings.*star/s);
  await it.click("Open this puzzle");
  await it.type("r1c2", "3", "ArrowRight", "2");
  expect(await it.label("r1c3")).toMatch(/conflict: .*thermometer \(cell 2 of 2\) from r1c2$/);
});

test("a dropped f-puzzles file keeps its drawings, which are removed one at a time and travel in a link", async () => {
  const it = await workbench();
  const grid = SMALL.givens.map((row) => [...row].map((it) => (it === "." ? {} : { value: Number(it), given: true })));
  const source = {
    size: 4,
    grid,
    killercage: [{ cells: ["R1C2", "R1C3"], value: "6" }],
    line: [{ lines: [["R4C1", "R4C3"]], outlineC: "#ff0000", width: 0.2 }],
    text: [{ cells: ["R2C1"], value: "<b>hi", fontC: "#000000", size: 0.5 }],
    nabner: [{ lines: [["R3C3", "R3C4"]] }],
  };
  await it.grid.waitFor();
  await send(it, "drop", JSON.stringify(source));
  await expect.poll(() => preview(it)).toMatch(/cage: 1.*does not read.*line: 1.*text: 1.*Warnings.*nabner/s);
  await it.click("Open this puzzle");
  await it.space("Set");
  await it.type("r4c2");
  await it.click("Remove drawn line at r4c1");
  await it.load(await it.exported("fpuzzles"));
  expect(await it.exported("json")).toMatchObject({
    ...SMALL,
    rules: [{ type: "killer", cells: ["r1c2", "r1c3"], sum: 6 }],
    drawings: [{ shape: "text", text: "<b>hi" }],
  });
});
