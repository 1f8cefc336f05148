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

const gesture = (): string | undefined => (space.value === "Set" ? tool.value?.gesture : undefined);
const isOutside = (): boolean => gesture() === "outside" || gesture() === "slant";

/** The scene with room for outside clues, while a tool draws them. */
export function withMargin(scene: Scene): Scene {
  if (!isOutside()) return scene;
  const [[left, top, width, height], edge] = [scene.view, puzzle.value.size + 1];
  const [x, y] = [Math.min(left, -1), Math.min(top, -1)];
  return { ...scene, view: [x, y, Math.max(left + width, edge) - x, Math.max(top + height, edge) - y] };
}

/** A button in the margin at `[x, y]`, for the cells that lie from there in steps of `[right, down]`. */
function target([x, y]: [number, number], [right, down]: [number, number], label: string): ComponentChildren {
  const { size } = puzzle.value;
  const places = range(size).map((at) => [x + right * (at + 1), y + down * (at + 1)] as const);
  const isInside = (place: readonly number[] = []): boolean => place.every((it) => it >= 0 && it < size);
  const cells = places.filter((it) => isInside(it)).map(([column, row]) => row * size + column);
  if (!isInside(places[0]) || cells.length < 2) return null;
  const isSlant = right !== 0 && down !== 0;
  const [nudge, name] = [
    isSlant ? 0.25 : 0,
    label || `Diagonal from ${cellName(cells[0] ?? 0, size)} to ${cellName(cells.at(-1) ?? 0, size)}`,
  ];
  const style = { "--x": x + right * nudge, "--y": y + down * nudge, "--turn": `${Math.atan2(-right, down)}rad` };
  // Keys draw these from the cells, so the buttons stay out of the tab order.
  return (
    <button
      key={name}
      type="button"
      tabIndex={-1}
      class={isSlant ? "wb-target slant" : "wb-target"}
      style={style}
      aria-label={name}
      onClick={() => drawAt(cells)}
    />
  );
}

function Targets(): ComponentChildren {
  const { size } = puzzle.value;
  if (gesture() === "outside") {
    const from = (step: number, line: number): number => (step === 0 ? line : step > 0 ? -1 : size);
    return INWARDS.flatMap(([right, down, side]) =>
      range(size).map((line) =>
        target([from(right, line), from(down, line)], [right, down], `Margin ${side} ${line + 1}`),
      ),
    );
  }
  const ring = range(size + 2).flatMap((y) => range(size + 2).map((x): [number, number] => [x - 1, y - 1]));
  return ring
    .filter((place) => place.includes(-1) || place.includes(size))
    .flatMap((place) => [1, -1].flatMap((right) => [1, -1].map((down) => target(place, [right, down], ""))));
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
