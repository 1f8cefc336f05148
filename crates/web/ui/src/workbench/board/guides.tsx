// What the board shows for the tool in hand: the line being drawn, and the places for outside clues.

import type { ComponentChildren } from "preact";
import { cellName } from "../../grid/cells";
import type { Scene } from "../../grid/scene";
import { range } from "../../shared/words";
import { drawAt, tool } from "../model/drawing";
import { puzzle, selection, space } from "../model/state";

/** For each side, the steps right and down that lead in from it. */
const INWARDS = [
  [0, 1, "top"],
  [0, -1, "bottom"],
  [1, 0, "left"],
  [-1, 0, "right"],
] as const;
const SLANTS = [1, -1].flatMap((right) => [1, -1].map((down): Pair => [right, down]));

const gesture = (): string | undefined => (space.value === "Set" ? tool.value?.gesture : undefined);
const isOutside = (): boolean => gesture() === "outside" || gesture() === "slant";

/** The scene with room for outside clues, while a tool draws them. */
export function withMargin(scene: Scene): Scene {
  if (!isOutside()) return scene;
  const [[left, top, width, height], edge] = [scene.view, puzzle.value.size + 1];
  const [x, y] = [Math.min(left, -1), Math.min(top, -1)];
  return { ...scene, view: [x, y, Math.max(left + width, edge) - x, Math.max(top + height, edge) - y] };
}

type Pair = readonly [number, number];

/** The cells that lie from a place in the margin in steps of `[right, down]`. */
function cellsFrom([x, y]: Pair, [right, down]: Pair): number[] {
  const { size } = puzzle.value;
  const places = range(size).map((at) => [x + right * (at + 1), y + down * (at + 1)] as const);
  return places
    .filter((place) => place.every((it) => it >= 0 && it < size))
    .map(([column, row]) => row * size + column);
}

/** Keys draw these from the cells, so the buttons stay out of the tab order. */
function target(cells: number[], name: string, style: Record<string, number | string>): ComponentChildren {
  return (
    <button
      key={name}
      type="button"
      tabIndex={-1}
      class={gesture() === "slant" ? "wb-target slant" : "wb-target"}
      style={style}
      aria-label={name}
      onClick={() => drawAt(cells)}
    />
  );
}

/** The diagonals from a place in the margin share all of it, so that no click there falls between them. */
function slantTargets([x, y]: Pair): ComponentChildren {
  const { size } = puzzle.value;
  const slants = SLANTS.filter((step) => cellsFrom([x, y], step).length > 1);
  const share = (line: number): number => (line === -1 || line === size ? 1 : 1 / slants.length);
  return slants.map(([right, down]) => {
    const cells = cellsFrom([x, y], [right, down]);
    const name = `Diagonal from ${cellName(cells[0] ?? 0, size)} to ${cellName(cells.at(-1) ?? 0, size)}`;
    return target(cells, name, {
      "--x": x + (right * (1 - share(x))) / 2,
      "--y": y + (down * (1 - share(y))) / 2,
      "--wide": share(x),
      "--tall": share(y),
      "--turn": `${Math.atan2(-right, down)}rad`,
      placeContent: `${down > 0 ? "end" : "start"} ${right > 0 ? "end" : "start"}`,
    });
  });
}

function Targets(): ComponentChildren {
  const { size } = puzzle.value;
  if (gesture() === "outside") {
    const from = (step: number, line: number): number => (step === 0 ? line : step > 0 ? -1 : size);
    return INWARDS.flatMap(([right, down, side]) =>
      range(size).map((line) => {
        const [x, y] = [from(right, line), from(down, line)];
        return target(cellsFrom([x, y], [right, down]), `Margin ${side} ${line + 1}`, { "--x": x, "--y": y });
      }),
    );
  }
  const ring = range(size + 2).flatMap((y) => range(size + 2).map((x): Pair => [x - 1, y - 1]));
  return ring.filter((place) => place.includes(-1) || place.includes(size)).flatMap(slantTargets);
}

export function Guides(): ComponentChildren {
  const { size } = puzzle.value;
  if (isOutside()) return <Targets />;
  const points = selection.value.flatMap((cell) => [(cell % size) + 0.5, Math.floor(cell / size) + 0.5]);
  return (
    (gesture() === "line" || gesture() === "arrow") && (
      <svg class="wb-links" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
        <polyline class="trace" points={points.join(" ")} />
      </svg>
    )
  );
}
