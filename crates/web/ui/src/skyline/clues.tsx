import type { ComponentChildren } from "preact";
import type { Layout, Look, Sight, Sightline } from "../engine/types";
import type { View } from "../grid/board";
import { digitChar } from "../grid/cells";
import { Icon } from "../shared/icons";
import { classes, counted, sentence } from "../shared/words";

/** The width of the ring of clues, in cells. Large grids have small cells, so there it takes nearly a whole one. */
function ring(size: number): number {
  return Math.min(0.98, 0.4 + size * 0.075);
}

export function skylineView(size: number): View {
  const margin = ring(size);
  return [-margin, -margin, size + 2 * margin, size + 2 * margin];
}

export function clueWords({ side, line, count }: Sightline, sight: Sight | undefined): string {
  const name = side === "top" || side === "bottom" ? "column" : "row";
  const progress = { met: "It does", broken: "It cannot, as it stands", open: `So far it sees ${sight?.seen.length}` };
  return sentence(`${name} ${line} must show ${counted(count, "tower")} from the ${side}`).concat(
    sight ? ` ${progress[sight.state]}.` : "",
  );
}

/** The face of a clue. Its state shows in a badge as well as in its colour. */
export function Disc({ count, state }: { count: number; state: Sight["state"] }): ComponentChildren {
  return (
    <span class={classes("disc", state)}>
      {digitChar(count)}
      {state !== "open" && <Icon name={state === "met" ? "check" : "close"} />}
    </span>
  );
}

interface Props {
  layout: Layout;
  look: Look | undefined;
  stressed: readonly number[];
  viewpoint: number | undefined;
  onViewpoint(viewpoint: number | undefined): void;
}

/** The discs round the grid. Choosing one shows what it sees. */
export function Clues({ layout, look, stressed, viewpoint, onViewpoint }: Props): ComponentChildren {
  const { size } = layout;
  const [near, far] = [-ring(size) / 2, size + ring(size) / 2];
  return layout.sightlines.map((sightline, index) => {
    const along = sightline.line - 0.5;
    const places = { top: [along, near], bottom: [along, far], left: [near, along], right: [far, along] };
    const [x, y] = places[sightline.side];
    const sight = look?.sights[index];
    return (
      <button
        key={sightline.clue}
        type="button"
        class={classes("clue", sightline.side, stressed.includes(sightline.clue) && "stressed")}
        style={{ "--x": x, "--y": y, "--ring": ring(size) }}
        tabIndex={-1}
        aria-label={clueWords(sightline, sight)}
        aria-pressed={viewpoint === index}
        onClick={() => onViewpoint(viewpoint === index ? undefined : index)}
      >
        <Disc count={sightline.count} state={sight?.state ?? "open"} />
      </button>
    );
  });
}
