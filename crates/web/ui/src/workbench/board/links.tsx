import type { ComponentChildren } from "preact";
import type { Candidate } from "../../engine/types";
import { cellNumber } from "../../grid/cells";
import type { Link } from "../engine/types";

/** The margin of `.notes` in a cell. */
const INSET = 0.09;

/** Strong and weak links, from candidate to candidate. */
export function Links({ links, size }: { links: Link[]; size: number }): ComponentChildren {
  const across = Math.ceil(Math.sqrt(size));
  const within = (place: number, places: number): number => INSET + ((1 - 2 * INSET) * (place + 0.5)) / places;
  const point = ({ cell, digit }: Candidate): number[] => [
    (cellNumber(cell, size) % size) + within((digit - 1) % across, across),
    Math.floor(cellNumber(cell, size) / size) + within(Math.floor((digit - 1) / across), Math.ceil(size / across)),
  ];
  return (
    <svg class="wb-links" viewBox={`0 0 ${size} ${size}`} aria-hidden="true">
      {links.map(({ from, to, strong }, at) => (
        <polyline key={at} class={strong ? "strong" : "weak"} points={[...point(from), ...point(to)].join(" ")} />
      ))}
    </svg>
  );
}
