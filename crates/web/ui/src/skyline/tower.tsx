import type { ComponentChildren } from "preact";
import { digitChar } from "../grid/cells";
import { range } from "../shared/words";
import { scatter, slateColour, wallColour } from "./palette";

/** A tower that fills a cell to its height, with its number on the street front. */
export function Tower({ height, size, given }: { height: number; size: number; given: boolean }): ComponentChildren {
  // Small cells need a larger share for the number.
  const [lettering, left, right] = size <= 6 ? [32, 24, 67] : [42, 18, 73];
  const [ground, depth, middle] = [94, 10, (left + right) / 2];
  const lowest = ground - lettering + 1;
  const top = lowest - ((lowest - 14) * (height - 1)) / (size - 1);
  const floors = Math.floor((lowest - top - 1) / 9);
  const pane = (right - left - 8) / 3;
  const windows = (lit: boolean): string =>
    range(floors * 3)
      .filter((at) => scatter(at, height) < 0.62 === lit)
      .map((at) => `M${left + 6 + pane * (at % 3)} ${top + 5 + 9 * Math.floor(at / 3)}h${pane - 4}v5h${4 - pane}z`)
      .join("");
  const wall = (light: number): string => (given ? slateColour(light) : wallColour(height, size, light));
  const shade = wall(0.66);
  return (
    <svg class="tower" viewBox="0 0 100 100" aria-hidden="true">
      <path class="plot" d={`M${left - 9} ${ground - 1}H${right + depth + 9}v4H${left - 9}z`} />
      <g class="building">
        <path fill={shade} d={`M${right - 1} ${top}l${depth + 1} -5V${ground}H${right - 1}z`} />
        <path fill={wall(1.32)} d={`M${left} ${top + 0.5}l${depth} -5.5H${right + depth}L${right} ${top + 0.5}z`} />
        <path fill={wall(1)} d={`M${left} ${top}H${right}V${ground}H${left}z`} />
        {height === 1 && (
          <path
            fill={shade}
            d={`M${left - 4} ${top + 1}L${middle} ${top - 11}h${depth}L${right + depth + 3} ${top - 3}L${right + 3} ${top + 1}z`}
          />
        )}
        {height === size && <path fill={shade} d={`M${middle - 6} ${top - 2}v-5h8l2 -8l2 8h8v5z`} />}
        <path class="window" d={windows(false)} />
        <path class="window lit" d={windows(true)} />
        <text x={middle} y={ground - lettering * 0.14} font-size={lettering}>
          {digitChar(height)}
        </text>
      </g>
    </svg>
  );
}
