// Draws boards as they scroll into view, and steps through a board's line in a dialog.

/** @typedef {{view: number[], pieces: number[]}} Drawing */
/** @typedef {[at: number, removed: number, added: string]} Edit */
/** @typedef {{title: string, facts: string, caption?: string, name?: string, start: string, line: string[], edits: Edit[], drawing?: Drawing}} Board */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{boards: Board[], pieces: string[]}} */
const { boards, pieces } = JSON.parse(byId("boards").textContent ?? "");
const viewer = /** @type {HTMLDialogElement} */ (byId("viewer"));
const slider = /** @type {HTMLInputElement} */ (byId("viewer-step"));

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** The description after so many moves. @type {(board: Board, played: number) => string} */
function frame(board, played) {
  const characters = [...board.start];
  for (const [at, removed, added] of board.edits.slice(0, played)) characters.splice(at, removed, ...added);
  return characters.join("");
}

/** How many of the first lines form a block of one character to a cell. @param {string[][]} rows */
function blockHeight(rows) {
  const width = rows[0]?.length ?? 0;
  const height = rows.findIndex((row) => row.length !== width || row.includes(" "));
  const found = height < 0 ? rows.length : height;
  // A walled map with spaces for its floor is one diagram, though its top rows may have none.
  if (/^ *#.*#$/.test(rows[found]?.join("").trimEnd() ?? "")) return 0;
  return found >= 2 && width >= 2 && width <= 32 ? found : 0;
}

/** A description as coloured cells where it is a block, and as text where not. @type {(text: string, before: string) => HTMLElement[]} */
function picture(text, before) {
  const [rows = [], earlier = []] = [text, before].map((it) => it.split("\n").map((line) => [...line]));
  const height = blockHeight(rows);
  const block = element("span", "cells");
  block.style.setProperty("--columns", String(rows[0]?.length));
  block.style.setProperty("--longest", String(Math.max(height, rows[0]?.length ?? 1)));
  const words = element("span", "words");
  words.style.setProperty("--columns", String(Math.max(...rows.slice(height).map((row) => row.length), 1)));
  // A few long lines are sentences, which may wrap; many are a diagram, which must shrink.
  words.classList.toggle("prose", rows.length - height <= 3);
  for (const [y, row] of rows.entries()) {
    for (const [x, character] of row.entries()) {
      const changed = earlier[y]?.[x] !== character;
      if (y < height) block.append(cell(character, changed));
      else words.append(changed ? element("mark", "", character) : character);
    }
    if (y >= height) words.append("\n");
  }
  return height > 0 ? [block, words] : [words];
}

/** @type {(character: string, changed: boolean) => HTMLElement} */
function cell(character, changed) {
  const plain = { ".": "empty", "#": "solid" }[character];
  const cell = element("i", `${plain ?? "coloured"}${changed ? " changed" : ""}`, plain ? "" : character);
  cell.style.setProperty("--hue", String(((character.codePointAt(0) ?? 0) * 137) % 360));
  return cell;
}

/** A grid puzzle with the digits of `moves` laid over it. @type {(drawing: Drawing, moves: string[]) => HTMLElement} */
function grid(drawing, moves) {
  const entries = new Map(moves.map((move) => [move.split("=")[0], (move.match(/\d+/g) ?? []).map(Number)]));
  const digit = (/** @type {number[]} */ [row = 0, column = 0, value]) =>
    value ? `<text x="${100 * column - 50}" y="${100 * row - 28}">${value}</text>` : "";
  const box = drawing.view.map((cells) => 100 * cells).join(" ");
  const overlay = `<svg class="entries" viewBox="${box}">${[...entries.values()].map(digit).join("")}</svg>`;
  // The pieces were escaped when they were drawn, and the overlay holds only numbers.
  return Object.assign(element("span", "drawing"), {
    innerHTML: drawing.pieces.map((n) => pieces[n]).join("") + overlay,
  });
}

/** @type {(board: Board, played: number) => HTMLElement[]} */
function position(board, played) {
  if (board.drawing) return [grid(board.drawing, board.line.slice(0, played))];
  return picture(frame(board, played), frame(board, Math.max(0, played - 1)));
}

/** @param {Element | null} source */
const boardOf = (source) => boards[Number(source?.getAttribute("data-board") ?? -1)];

/** @type {Board | undefined} */
let shown;

/** @param {number} played */
function step(played) {
  if (!shown || played < 0 || played > shown.line.length) return;
  slider.valueAsNumber = played;
  byId("viewer-board").replaceChildren(...position(shown, played));
  const total = shown.line.length;
  byId("viewer-move").textContent = played
    ? `Move ${played} of ${total}: ${shown.line[played - 1]}`
    : `The start; ${total} moves to go`;
  for (const [index, item] of [...byId("viewer-line").children].entries())
    item.className = index < played ? "played" : "";
}

/** @param {Board} board */
function show(board) {
  shown = board;
  byId("viewer-title").textContent = board.title;
  byId("viewer-facts").textContent = board.facts;
  const item = (/** @type {string} */ move, /** @type {number} */ index) =>
    Object.assign(element("li", "", move), { onclick: () => step(index + 1) });
  byId("viewer-line").replaceChildren(...board.line.map(item));
  slider.max = String(board.line.length);
  viewer.classList.toggle("still", board.line.length === 0);
  step(0);
  viewer.showModal();
}

document.addEventListener("click", ({ target }) => {
  const board = target instanceof Element && boardOf(target.closest("[data-board]"));
  if (board) show(board);
  else if (target === viewer) viewer.close();
});
slider.addEventListener("input", () => step(slider.valueAsNumber));
byId("viewer-back").addEventListener("click", () => step(slider.valueAsNumber - 1));
byId("viewer-on").addEventListener("click", () => step(slider.valueAsNumber + 1));

const onceInView = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      const board = boardOf(target);
      if (board) target.firstElementChild?.replaceChildren(...position(board, 0));
      onceInView.unobserve(target);
    }
  },
  { rootMargin: "1500px" },
);
for (const tile of document.querySelectorAll(".tile")) onceInView.observe(tile);

const TILES_TO_A_PAGE = 300;

/** @type {(index: number, number: number) => HTMLElement} */
function tile(index, number) {
  const [button, words] = [element("button", "tile"), element("span", "")];
  button.dataset.board = String(index);
  words.append(element("b", "", String(number)), " ", element("span", "quiet", boards[index]?.caption));
  if (boards[index]?.name) words.append(element("bdi", "name", boards[index].name));
  button.append(element("span", "picture"), words);
  onceInView.observe(button);
  return button;
}

/** Gives a pack its tiles, a page of them at a time. @param {HTMLElement} pack */
function fill(pack) {
  const [first = 0, number = 1, count = 0] = ["first", "number", "count"].map((key) => Number(pack.dataset[key]));
  const tiles = element("div", "tiles");
  const showFrom = (/** @type {number} */ start) => {
    const length = Math.min(TILES_TO_A_PAGE, count - start);
    tiles.replaceChildren(...Array.from({ length }, (_, at) => tile(first + start + at, number + start + at)));
  };
  if (count > TILES_TO_A_PAGE) {
    const pages = document.createElement("select");
    pages.ariaLabel = "Levels shown";
    for (let start = 0; start < count; start += TILES_TO_A_PAGE) {
      const last = Math.min(start + TILES_TO_A_PAGE, count) - 1;
      pages.add(new Option(`Levels ${number + start} to ${number + last}`, String(start)));
    }
    pages.addEventListener("change", () => showFrom(Number(pages.value)));
    pack.append(pages);
  }
  pack.append(tiles);
  showFrom(0);
}

for (const pack of document.querySelectorAll("details")) {
  if (!pack.classList.contains("pack")) continue;
  if (pack.open) fill(pack);
  else pack.addEventListener("toggle", () => fill(pack), { once: true });
}
for (const form of document.querySelectorAll("form")) {
  if (!form.classList.contains("finder")) continue;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const board = boards[Number(form.dataset.first) + (form.querySelector("input")?.valueAsNumber ?? 1) - 1];
    if (board) show(board);
  });
}
