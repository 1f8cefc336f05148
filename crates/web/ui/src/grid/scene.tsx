// Paints the plain shapes that levelwright-render lays out. Nothing here knows a rule.

import type { ComponentChildren } from "preact";
import { classes } from "../shared/words";
import type { View } from "./board";

type Point = [number, number];

type Shape =
  | { shape: "line"; points: Point[] }
  | { shape: "rectangle"; centre: Point; width: number; height: number; rounding: number; angle: number }
  | { shape: "ellipse"; centre: Point; width: number; height: number; angle: number }
  | { shape: "text"; centre: Point; text: string; size: number; angle: number };

export type Layer = "paper" | "under" | "grid" | "over" | "fog" | "digits";

type Mark = Shape & {
  layer: Layer;
  role: string;
  clue?: number;
  fill?: string;
  stroke?: string;
  thickness: number;
  dash?: number;
};

export interface Scene {
  view: View;
  marks: Mark[];
}

/** User units to a cell. Browsers mismeasure text that is smaller than one unit. */
const UNIT = 64;
const BASELINE = 0.357;

function Outline({ mark }: { mark: Mark }): ComponentChildren {
  if (mark.shape === "line")
    return (
      <polyline
        points={mark.points
          .flat()
          .map((it) => it * UNIT)
          .join(" ")}
      />
    );
  const transform = `translate(${mark.centre[0] * UNIT} ${mark.centre[1] * UNIT}) rotate(${mark.angle})`;
  if (mark.shape === "text") {
    return (
      <text transform={transform} y={mark.size * UNIT * BASELINE} font-size={mark.size * UNIT}>
        {mark.text}
      </text>
    );
  }
  const [width, height] = [mark.width * UNIT, mark.height * UNIT];
  return mark.shape === "ellipse" ? (
    <ellipse transform={transform} rx={width / 2} ry={height / 2} />
  ) : (
    <rect
      transform={transform}
      x={-width / 2}
      y={-height / 2}
      width={width}
      height={height}
      rx={mark.rounding * UNIT}
    />
  );
}

interface Props {
  scene: Scene;
  layers: readonly Layer[];
  /** Clues to make glow. */
  stressed?: readonly number[];
}

export function SceneLayers({ scene, layers, stressed = [] }: Props): ComponentChildren {
  return (
    <svg class="scene" viewBox={scene.view.map((it) => it * UNIT).join(" ")} aria-hidden="true">
      {scene.marks.map(
        (mark, index) =>
          layers.includes(mark.layer) && (
            <g
              key={index}
              class={classes(`mark-${mark.role}`, stressed.includes(mark.clue ?? -1) && "stressed")}
              fill={mark.fill ?? "none"}
              stroke={mark.stroke}
              stroke-width={mark.thickness * UNIT}
              stroke-dasharray={mark.dash && mark.dash * UNIT}
            >
              <Outline mark={mark} />
            </g>
          ),
      )}
    </svg>
  );
}
