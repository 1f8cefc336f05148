// The page's reading of views and of moves' names, on small games that are written in many styles.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Interpreter } from "../../src/play/page/gestures.js";
import { Looks } from "../../src/play/page/looks.js";
import { outsideOf } from "../../src/play/page/outside.js";
import { pictureReader } from "../../src/play/page/picture.js";
import { cellAt } from "../../src/play/page/readings.js";

const gridOf = (text) => text.split("/").map((row) => [...row]);
const textOf = (grid) => grid.map((row) => row.join("")).join("\n");
const cellsOf = (grid) => grid.flatMap((row, r) => row.map((_, c) => [r, c]));
const edited = (grid, ...changes) =>
  grid.map((row, r) => row.map((old, c) => changes.find(([y, x]) => y === r && x === c)?.[2] ?? old));
const sceneOf = (view, choices) => ({
  view,
  choices,
  description: null,
  counters: {},
  outcome: "playing",
  score: null,
});

/** Plays on for some moves, and at each holds every move's gesture to what `movesOf` says of it. */
function holds(start, movesOf, draw = textOf) {
  let [grid, interpreter] = [gridOf(start), undefined];
  for (let turn = 0; turn < 6; turn++) {
    const moves = movesOf(grid);
    if (moves.length === 0) return assert.ok(turn > 0);
    const scene = sceneOf(
      { Rows: draw(grid) },
      moves.map(({ name, after }) => ({ name, after: { Rows: draw(after) } })),
    );
    interpreter ??= new Interpreter(scene);
    const { gestures } = interpreter.interpret(scene);
    for (const { name, way, taps = [], kind } of moves) {
      const gesture = gestures.find(({ move }) => move === name);
      const seen = `${name} on ${JSON.stringify(draw(grid))} is ${JSON.stringify(gesture)}`;
      assert.ok(
        gesture.stops.length === taps.length && taps.every((tap, at) => gesture.stops[at].includes(cellAt(...tap))),
        seen,
      );
      assert.ok((!way || gesture.way === way) && (!kind || gesture.kind === kind), seen);
    }
    grid = moves[(turn * 7 + 3) % moves.length].after;
  }
}

const WAYS = [
  ["up", -1, 0],
  ["down", 1, 0],
  ["left", 0, -1],
  ["right", 0, 1],
];

test("directions, in words, letters and arrows", () => {
  for (const style of [
    "up down left right",
    "U D L R",
    "u d l r",
    "north south west east",
    "N S W E",
    "w s a d",
    "^ v < >",
    "↑ ↓ ← →",
    "MOVE_UP MOVE_DOWN MOVE_LEFT MOVE_RIGHT",
    "ArrowUp ArrowDown ArrowLeft ArrowRight",
    "go:north go:south go:west go:east",
  ]) {
    // The first board leaves one move, whose letter alone may not tell which way it goes.
    for (const start of ["#####/#@..#/##..#/#####", "#####/#..@#/#.###/#####", "..../.@../...."]) {
      holds(start, (grid) => {
        const [r, c] = cellsOf(grid).find(([y, x]) => grid[y][x] === "@");
        return WAYS.flatMap(([way, down, across], at) =>
          grid[r + down]?.[c + across] === "."
            ? {
                name: style.split(" ")[at],
                way,
                kind: "way",
                after: edited(grid, [r, c, "."], [r + down, c + across, "@"]),
              }
            : [],
        );
      });
    }
  }
});

const CELL_NAMES = [
  (r, c) => `r${r + 1}c${c + 1}`,
  (r, c) => `R${r}C${c}`,
  (r, c) => `${r},${c}`,
  (r, c) => `${r + 1},${c + 1}`,
  (r, c) => `(${c}, ${r})`,
  (r, c) => `${c + 1} ${r + 1}`,
  (r, c) => `${"abcde"[c]}${r + 1}`,
  (r, c) => `${"abcde"[c]}${4 - r}`,
  (r, c) => `${r * 5 + c}`,
  (r, c) => `${r * 5 + c + 1}`,
];

test("a cell, counted from 0 or 1, by row or column first, by letter or in reading order", () => {
  for (const cell of [
    ...CELL_NAMES,
    (r, c) => `press ${r},${c}`,
    (r, c) => `${r}${c}`,
    (r, c) => `${"ABCD"[r]}${c + 1}`,
  ]) {
    holds("#..#./...../.##../....#", (grid) =>
      cellsOf(grid).map(([r, c]) => {
        const flipped = cellsOf(grid).filter(([y, x]) => Math.abs(y - r) + Math.abs(x - c) <= 1);
        return {
          name: cell(r, c),
          taps: [[r, c]],
          after: edited(grid, ...flipped.map(([y, x]) => [y, x, grid[y][x] === "#" ? "." : "#"])),
        };
      }),
    );
  }
});

test("a swap, as two cells or as a cell and a direction", () => {
  const pairs = CELL_NAMES.map((cell) => (r, c, down, across) => `${cell(r, c)}-${cell(r + down, c + across)}`);
  const directed = CELL_NAMES.flatMap((cell) => [
    (r, c, down) => `${cell(r, c)}-${down ? "down" : "right"}`,
    (r, c, down) => `${cell(r, c)}:${down ? "D" : "R"}`,
  ]);
  for (const swap of [...pairs, ...directed]) {
    holds("abcab/cabca/bcabc/abcab", (grid) =>
      cellsOf(grid).flatMap(([r, c]) =>
        [
          [1, 0],
          [0, 1],
        ].flatMap(([down, across]) => {
          const other = grid[r + down]?.[c + across];
          if (!other || other === grid[r][c]) return [];
          const after = edited(grid, [r, c, other], [r + down, c + across, grid[r][c]]);
          return {
            name: swap(r, c, down, across),
            taps: [
              [r, c],
              [r + down, c + across],
            ],
            after,
          };
        }),
      ),
    );
  }
});

test("a pour, between rows or columns", () => {
  const standing = (grid) => textOf([2, 1, 0].map((height) => grid.map((tube) => tube[height])));
  const ragged = (grid) => textOf(grid).replaceAll(".", "").replaceAll("\n", "/");
  const labelled = (grid) => grid.map((tube, at) => `${at + 1}: [${tube.join("")}]`).join("\n");
  for (const pour of [
    (a, b) => `${a + 1}>${b + 1}`,
    (a, b) => `${a}-${b}`,
    (a, b) => `pour ${a + 1} → ${b + 1}`,
    (a, b) => `${a},${b}`,
    (a, b) => `${"ABCD"[a]}${"ABCD"[b]}`,
    (a, b) => `${a + 1}${b + 1}`,
  ]) {
    for (const draw of [textOf, standing, ragged, labelled]) {
      const movesOf = (grid) =>
        grid.flatMap((from, a) =>
          grid.flatMap((to, b) => {
            const [top, room] = [from.findLastIndex((unit) => unit !== "."), to.indexOf(".")];
            if (a === b || top < 0 || room < 0) return [];
            const taps = [a, b].map((tube) => (draw === standing ? [0, tube] : [tube, 0]));
            return { name: pour(a, b), taps, after: edited(grid, [a, top, "."], [b, room, from[top]]) };
          }),
        );
      holds("aba/bab/ab./...", movesOf, draw);
    }
  }
});

test("a piece that slides", () => {
  for (const slide of [
    (piece, by) => `${piece}${by > 0 ? "+" : ""}${by}`,
    (piece, by) => `${piece} ${by > 0 ? "right" : "left"} ${Math.abs(by)}`,
    (piece, by) => `${piece}${by > 0 ? "R" : "L"}${Math.abs(by)}`,
  ]) {
    holds(".AA../RR.../...DD", (grid) =>
      grid.flatMap((row, r) => {
        const c = row.findIndex((cell) => cell !== ".");
        return [0, 1, 2, 3]
          .filter((to) => to !== c)
          .map((to) => ({
            name: slide(row[c], to - c),
            taps: [
              [r, c],
              [r, to > c ? to + 1 : to],
            ],
            after: edited(grid, [r, to, row[c]], [r, to + 1, row[c]], [r, c, "."], [r, c + 1, "."]),
          }));
      }),
    );
  }
});

test("a piece that is named in words, whatever it is drawn with", () => {
  for (const [start, names] of [
    ["RR.../...../..B../..B..", { R: "red", B: "blue" }],
    ["AA.../AA.../...../...X.", { A: "red", X: "green" }],
    ["11.../...../..2../.....", { 1: "truck", 2: "car" }],
  ]) {
    for (const nameOf of [(piece, way) => `${piece} ${way}`, (piece, way) => `move-${piece}-${way}`]) {
      const movesOf = (grid) =>
        Object.entries(names).flatMap(([text, piece]) =>
          WAYS.flatMap(([way, down, across]) => {
            const from = cellsOf(grid).filter(([r, c]) => grid[r][c] === text);
            const to = from.map(([r, c]) => [r + down, c + across]);
            if (!to.every(([r, c]) => [".", text].includes(grid[r]?.[c]))) return [];
            const after = edited(grid, ...to.map((it) => [...it, text]), ...from.map((it) => [...it, "."]));
            const taps = [from.at(-1), to.find(([r, c]) => grid[r][c] === ".")];
            return { name: nameOf(piece, way), kind: "piece", way, taps, after };
          }),
        );
      holds(start, movesOf);
    }
  }
});

/** The start of a level, from its view and the view after each move. */
function positionOf(view, afters) {
  const choices = Object.entries(afters).map(([name, after]) => ({ name, after: { Rows: after } }));
  const scene = sceneOf({ Rows: view }, choices);
  return new Interpreter(scene).interpret(scene);
}

test("pieces that look alike or leave the board are pieces, and verbs are not", () => {
  const read = (...scene) => positionOf(...scene).gestures.map(({ kind, stops }) => `${kind} ${stops.join(">")}`);
  assert.deepEqual(read("o..o/....", { "first right": ".o.o/....", "last down": "o.../...o" }), [
    "piece 0>1",
    "piece 3>1003",
  ]);
  assert.deepEqual(read("..RR/....", { "red right": "..../...." }), ["piece 2,3>"]);
  assert.deepEqual(
    read(".P$./....", { "pull left": "P$../....", "push right": "..P$/....", "walk down": "..$./.P.." }),
    ["way ", "way ", "way "],
  );
});

test("spaces are outside the board, unless they are its floor", () => {
  for (const [view, after, expected] of [
    ["  o  /ooo.o/  o  ", "  o  /o..oo/  o  ", "~~o~~/ooo.o/~~o~~"],
    ["@..../..  ./.....", ".@.../..  ./.....", "@..../..~~./....."],
    ["  ab/abab/ba  ", "  ba/abab/ba  ", "~~ab/abab/ba~~"],
    ["  ####/###  #/#@$ .#/######", "  ####/###  #/# @$.#/######", "~~####/###  #/#@$ .#/######"],
    ["#######/#@.a  #/#######", "#######/#.@a  #/#######", "#######/#@.a  #/#######"],
    ["AA  /BBBB/  CC", " AA /BBBB/  CC", "AA  /BBBB/  CC"],
  ]) {
    const start = positionOf(view, { go: after });
    const outside = outsideOf(start, new Looks(start, {}));
    const drawn = start.picture.rows.map((row, r) => row.map((it, c) => (outside.has(cellAt(r, c)) ? "~" : it)));
    assert.equal(drawn.map((row) => row.join("")).join("/"), expected);
  }
});

test("a colour, even one that is spelled like a direction or a column", () => {
  for (const [start, nameOf] of [
    ["ddee/edsd/nned", (colour) => colour],
    ["1223/3121/2313", (colour) => colour],
    ["rgbb/bgrg/rrgb", (colour) => ({ r: "red", g: "green", b: "blue" })[colour]],
  ]) {
    holds(start, (grid) =>
      [...new Set(grid.flat())]
        .filter((colour) => colour !== "*")
        .map((colour) => {
          const cells = cellsOf(grid).filter(([r, c]) => grid[r][c] === colour);
          return {
            name: nameOf(colour),
            kind: "symbol",
            taps: [cells[0]],
            after: edited(grid, ...cells.map((cell) => [...cell, "*"])),
          };
        }),
    );
  }
});

test("a column to drop into, and moves that point at nothing", () => {
  holds("..../..../o...", (grid) =>
    [0, 1, 2, 3].flatMap((c) => {
      const r = grid.findLastIndex((row) => row[c] === ".");
      return r < 0 ? [] : { name: `drop ${c + 1}`, kind: "column", taps: [[0, c]], after: edited(grid, [r, c, "o"]) };
    }),
  );
  holds("ab/cd", (grid) =>
    ["roll", "turn left", "x+", "wait 1"].map((name) => ({ name, kind: "button", after: grid.toReversed() })),
  );
});

test("views, as games draw them", () => {
  for (const [view, after, rows, captions = []] of [
    ["ab/cd", "ba/cd", "a b/c d"],
    ["a/\\\n/.b\n", "./\\\n/ab\n", "a / \\// . b"],
    ["#.\n.#\nmoves left 6", "..\n.#\nmoves left 5", "# ./. #", ["moves left 6"]],
    ["abc/cba/12", "bac/cba/11", "a b c/c b a", ["12"]],
    [" 1  2  3\n10 11  .\n 4  5  6", " 1  2  .\n10 11  3\n 4  5  6", "1 2 3/10 11 ./4 5 6"],
    ["+-----+---+\n| 1 . | 2 |\n| . 3 | . |\n+-----+---+", "", "1 . 2/. 3 ."],
    ["2,0,16;0,4,0", "", "2 0 16/0 4 0"],
    ["🍎👩‍🚀\n🧱🍎", "", "🍎 👩‍🚀/🧱 🍎"],
    ["123456780", "123456708", "1 2 3/4 5 6/7 8 0"],
    ["banked 0 pot 4\nrolls 4,3", "", "", ["banked 0 pot 4", "rolls 4,3"]],
    [
      {
        grid: [
          [1, 0],
          [2, 16],
          [0, 0],
        ].map((row) => [...row, 0]),
        seed: 4,
      },
      { grid: [[0, 0, 1]], seed: 5 },
      "1 0 0/2 16 0/0 0 0",
    ],
    [
      { walls: ["####", "#..#"], tubes: ["ab", ""], n: 1 },
      { walls: ["####", "#..#"], tubes: ["a", "b"], n: 2 },
      "a b/",
      ["n: 1"],
    ],
    [{ at: [1, 2], goal: [3, 3] }, { at: [1, 3], goal: [3, 3] }, "", ["at: [1,2]", "goal: [3,3]"]],
  ]) {
    const viewOf = (it) => (typeof it === "string" ? { Rows: it } : { Json: JSON.stringify(it) });
    const picture = pictureReader(sceneOf(viewOf(view), after ? [{ name: "go", after: viewOf(after) }] : []))(
      viewOf(view),
    );
    assert.deepEqual([picture.rows.map((row) => row.join(" ")).join("/"), picture.captions], [rows, captions]);
  }
});

test("walls between cells are read as walls, and a table's lines are not", () => {
  const read = (...lines) => {
    const view = { Rows: lines.join("\n") };
    return pictureReader(sceneOf(view, []))(view);
  };
  const maze = read("+-+-+-+", "|@ .|E|", "+ +-+ +", "|. . .", "+-+-+-+", "moves left 6");
  assert.deepEqual([maze.rows, maze.captions], [gridOf("@.E/..."), ["moves left 6"]]);
  assert.deepEqual(maze.walls.get(cellAt(0, 1)), ["north", "south", "east"]);
  assert.deepEqual(maze.walls.get(cellAt(1, 2)), ["south"]);
  const wide = read("+---+---+", "| @     |", "+   +---+", "|     E |", "+---+---+");
  assert.deepEqual([wide.rows, wide.walls.get(cellAt(1, 0))], [gridOf("@./.E"), ["south", "west"]]);
  const table = read("+--+--+", "|16| 2|", "+--+--+", "|  | 4|", "+--+--+");
  assert.deepEqual([table.rows.flat(), table.walls.size], [["16", "2", ".", "4"], 0]);
});
