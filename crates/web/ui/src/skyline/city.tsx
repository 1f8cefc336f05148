// The finished grid as a city seen from above, whose towers rise and then light up.

import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { range } from "../shared/words";
import { scatter, wallColour } from "./palette";

/** Half the width and half the depth of one plot on the screen. */
const [ACROSS, DOWN] = [50, 29];
/** The share of its plot that a tower covers. */
const FOOTPRINT = 0.58;
const [HALF, DEEP] = [ACROSS * FOOTPRINT, DOWN * FOOTPRINT];
const FLOOR = 13;

interface BlockProps {
  cell: number;
  height: number;
  size: number;
  storey: number;
}

function Block({ cell, height, size, storey }: BlockProps): ComponentChildren {
  const clip = useId();
  const [row, column] = [Math.floor(cell / size), cell % size];
  const tall = height * storey;
  const floors = Math.floor((tall - 5) / FLOOR);
  // Three panes to a floor on each wall, counted out from the near corner.
  const windows = (lit: boolean): string =>
    range(floors * 6)
      .filter((at) => scatter(cell, at) < 0.66 === lit)
      .map((at) => {
        const [wall, out] = [at % 2 ? 1 : -1, 0.13 + 0.28 * (Math.floor(at / 2) % 3)];
        const y = DEEP * (1 - out) - tall + 6 + FLOOR * Math.floor(at / 6);
        const [dx, dy] = [wall * HALF * 0.18, -DEEP * 0.18];
        return `M${wall * HALF * out} ${y}l${dx} ${dy}v7l${-dx} ${-dy}z`;
      })
      .join("");
  const roof = (scale: number): string =>
    `M${-HALF * scale} ${-tall}L0 ${DEEP * scale - tall}L${HALF * scale} ${-tall}L0 ${-DEEP * scale - tall}z`;
  const motion = { "--tall": `${tall + 2 * DEEP + 40}px`, "--wait": `${0.3 + ((row + column) / size) * 0.42}s` };
  return (
    <g transform={`translate(${(column - row) * ACROSS} ${(column + row + 1) * DOWN})`} style={motion}>
      <path class="pavement" d={`M${-ACROSS * 0.82} 0L0 ${DOWN * 0.82}L${ACROSS * 0.82} 0L0 ${-DOWN * 0.82}z`} />
      <clipPath id={clip}>
        <path d={`M${-HALF} 0L0 ${DEEP}L${HALF} 0V${-tall - 80}H${-HALF}z`} />
      </clipPath>
      <g clip-path={`url(#${clip})`}>
        <g class="rising">
          <path fill={wallColour(height, size, 0.56)} d={`M${HALF} 0L0 ${DEEP}H-1V${-tall}H${HALF}z`} />
          <path fill={wallColour(height, size)} d={`M${-HALF} 0L0 ${DEEP}V${-tall}H${-HALF}z`} />
          <path class="cornice" d={roof(1)} />
          <path fill={wallColour(height, size, 1.35)} d={roof(0.84)} />
          <path class="window" d={windows(false)} />
          <path class="window lit" d={windows(true)} />
          {height === size && (
            <>
              <path class="cornice" d={`M-3 ${2 - tall}l3 -34l3 34z`} />
              <circle class="beacon" cy={-tall - 32} r="3" />
            </>
          )}
        </g>
      </g>
    </g>
  );
}

export function City({ size, heights }: { size: number; heights: readonly number[] }): ComponentChildren {
  const storey = 14 + 108 / size;
  const [wide, deep, sky] = [(size + 0.3) * ACROSS, (size + 0.3) * DOWN, size * storey + 20];
  const middle = size * DOWN;
  const rim = `M${-wide} ${middle}L0 ${middle + deep}L${wide} ${middle}`;
  return (
    <svg
      class="city"
      viewBox={`${-wide} ${-sky} ${2 * wide} ${sky + middle + deep + 20}`}
      role="img"
      aria-label="Your city"
    >
      <path class="bedrock" d={`${rim}v16L0 ${middle + deep + 16}L${-wide} ${middle + 16}z`} />
      <path class="streets" d={`${rim}L0 ${middle - deep}z`} />
      {heights.map((height, cell) => (
        <Block key={cell} cell={cell} height={height} size={size} storey={storey} />
      ))}
    </svg>
  );
}
