// The cells that a pointer crosses between two of the places where it was seen.

/** Right and down from the grid's top-left corner, in cells. */
export type Place = readonly [number, number];

/** A cell is taken within this many cells of its centre, across plus down. That leaves out only its corners, which a
 * diagonal drag cuts on its way. */
const REACH = 0.64;
/** A drag this far outside the grid still runs along its rim. */
const OVERHANG = 0.35;
const STRIDE = 0.05;

function within(at: number, size: number): number | undefined {
  return at < -OVERHANG || at > size + OVERHANG ? undefined : Math.max(0.01, Math.min(size - 0.01, at));
}

export function cellAt(place: Place, size: number, reach = REACH): number | undefined {
  const [x, y] = place.map((it) => within(it, size));
  if (x === undefined || y === undefined) return undefined;
  const distance = Math.abs((x % 1) - 0.5) + Math.abs((y % 1) - 0.5);
  return distance > reach ? undefined : Math.floor(y) * size + Math.floor(x);
}

export function cellsCrossed(from: Place, to: Place, size: number): number[] {
  const [right, down] = [to[0] - from[0], to[1] - from[1]];
  const strides = Math.ceil(Math.hypot(right, down) / STRIDE);
  const cells: number[] = [];
  for (let stride = 1; stride <= strides; stride++) {
    const cell = cellAt([from[0] + (right * stride) / strides, from[1] + (down * stride) / strides], size);
    if (cell !== undefined && cell !== cells.at(-1)) cells.push(cell);
  }
  return cells;
}

export const centreOf = (cell: number, size: number): Place => [(cell % size) + 0.5, Math.floor(cell / size) + 0.5];
