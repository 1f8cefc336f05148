// The dusk sky and the distant city behind every screen.

import type { ComponentChildren } from "preact";
import { range } from "../shared/words";
import { scatter } from "./palette";

const [WIDTH, HEIGHT] = [2400, 420];

/** One row of buildings, as a path for the walls and another for the lit windows. */
function district(seed: number, lowest: number, tallest: number, lit: number): { walls: string; windows: string } {
  let [walls, windows] = ["", ""];
  for (let [x, index] = [-20, 0]; x < WIDTH; index++) {
    const panes = 3 + Math.floor(scatter(seed, index, 1) * 4);
    const width = panes * 11 + 9;
    const top = Math.round(HEIGHT - lowest - (tallest - lowest) * scatter(seed, index, 2) ** 1.7);
    const style = scatter(seed, index, 3);
    walls += `M${x} ${HEIGHT}V${top}h${width}V${HEIGHT}z`;
    if (style < 0.3) walls += `M${x + 8} ${top + 1}v-14h${width - 16}v14z`;
    if (style < 0.16) walls += `M${x + width / 2 - 3} ${top - 12}l3 -44l3 44z`;
    if (style > 0.86) walls += `M${x} ${top + 1}l${width / 2} ${-width * 0.45}l${width / 2} ${width * 0.45}z`;
    for (let y = top + 12; y < HEIGHT - 8; y += 15) {
      for (const pane of range(panes)) {
        if (scatter(seed, x + pane, y) < lit) windows += `M${x + 7 + pane * 11} ${y}h5v7h-5z`;
      }
    }
    x += width + Math.round(scatter(seed, index, 4) * 12) - 2;
  }
  return { walls, windows };
}

const DISTRICTS = [district(1, 130, 350, 0), district(2, 80, 270, 0.13), district(3, 36, 170, 0.26)];

const SCENERY = (
  <div class="backdrop" aria-hidden="true">
    <svg class="heavens" viewBox="0 0 1600 500" preserveAspectRatio="xMidYMin slice" aria-hidden="true">
      {range(90).map((star) => (
        <circle
          key={star}
          cx={scatter(star, 1) * 1600}
          cy={scatter(star, 2) ** 1.6 * 500}
          r={0.5 + scatter(star, 3)}
          opacity={0.9 - scatter(star, 2) * 0.8}
        />
      ))}
    </svg>
    <div class="sun" />
    <div class="clouds" />
    <svg class="horizon" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="xMidYMax slice" aria-hidden="true">
      {DISTRICTS.map(({ walls, windows }, depth) => (
        <g key={depth} class={`district-${depth}`}>
          <path d={walls} />
          <path class="windows" d={windows} />
        </g>
      ))}
    </svg>
  </div>
);

export function Backdrop(): ComponentChildren {
  return SCENERY;
}
