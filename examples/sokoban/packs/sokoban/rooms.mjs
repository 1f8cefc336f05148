// How `grow` makes rooms: a random one to start from, and small changes to it. The search says which are any good.

/** @typedef {{rows: string[]}} Board */
/** @typedef {{width: number, height: number, walls: number[], goals: number[], boxes: number[], keeper: number}} Room */

/** A seeded stream, as a function from n to a number below n. @param {number} seed */
const stream = (seed) => (/** @type {number} */ n) => {
  seed = (seed + 0x9e3779b9) >>> 0;
  return (Math.imul(seed ^ (seed >>> 16), 0x85ebca6b) >>> 8) % n;
};

/** Cells are numbered row by row. @type {(board: Board) => Room} */
function roomOf({ rows }) {
  const width = Math.max(...rows.map((row) => row.length));
  const cells = [...rows.map((row) => row.padEnd(width, "#")).join("")];
  const where = (/** @type {string} */ kinds) => cells.flatMap((cell, at) => (kinds.includes(cell) ? [at] : []));
  const [walls, goals, boxes] = [where("#"), where(".+*"), where("$*")];
  return { width, height: rows.length, walls, goals, boxes, keeper: where("@+")[0] ?? 0 };
}

/** Floor that the keeper can never reach becomes wall. Null if that buries a box or a goal. @type {(room: Room) => Board | null} */
function boardOf({ width, height, walls, goals, boxes, keeper }) {
  const floor = new Set([keeper]);
  for (const at of floor) {
    for (const next of [at - width, at + width, at - 1, at + 1]) {
      if (next >= 0 && next < width * height && !walls.includes(next)) floor.add(next);
    }
  }
  if (![...goals, ...boxes].every((at) => floor.has(at))) return null;
  const cell = (/** @type {number} */ at) => {
    const [plain, onGoal] = at === keeper ? "@+" : boxes.includes(at) ? "$*" : floor.has(at) ? " ." : "##";
    return goals.includes(at) ? onGoal : plain;
  };
  const row = (/** @type {number} */ y) => Array.from({ length: width }, (_, x) => cell(y * width + x)).join("");
  return { rows: Array.from({ length: height }, (_, y) => row(y)) };
}

/** The cells within the outer wall. @type {(width: number, height: number) => number[]} */
const inside = (width, height) =>
  Array.from({ length: width * (height - 1) }, (_, at) => at).filter((at) => at > width && (at + 1) % width > 1);

/** Takes one of the cells out at random. @type {(cells: number[], below: (n: number) => number) => number} */
const draw = (cells, below) => cells.splice(below(cells.length), 1)[0] ?? 0;

/**
 * All boxes but one start on their goals, since few rooms could be won otherwise. Growing moves them off.
 * @param {{seed: number, tuning: {width?: number, height?: number, boxes?: number}}} params
 */
export function create({ seed, tuning: { width = 7, height = 7, boxes = 2 } }) {
  const below = stream(seed);
  const free = inside(width, height);
  const take = (/** @type {number} */ count) => Array.from({ length: count }, () => draw(free, below));
  const border = Array.from({ length: width * height }, (_, at) => at).filter((at) => !free.includes(at));
  const walls = [...border, ...take(Math.floor(free.length / 4))];
  const goals = take(boxes);
  return boardOf({ width, height, walls, goals, boxes: [...goals.slice(1), ...take(1)], keeper: draw(free, below) });
}

/** Builds or clears a wall, or moves a box or a goal. @param {{board: Board, seed: number}} params */
export function mutate({ board, seed }) {
  const below = stream(seed);
  const room = roomOf(board);
  const { walls, goals, boxes, keeper } = room;
  const free = inside(room.width, room.height).filter((at) => at !== keeper && ![...goals, ...boxes].includes(at));
  if (free.length === 0) return null;
  const at = draw(free, below);
  const pieces = [boxes, goals][below(4)];
  if (pieces) pieces[below(pieces.length)] = at;
  const isBuilt = !pieces && !walls.includes(at);
  return boardOf({ ...room, walls: isBuilt ? [...walls, at] : walls.filter((wall) => wall !== at) });
}
