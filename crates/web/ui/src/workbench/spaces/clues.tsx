// Lists of the clues and imported drawings, from which each can be removed.

import type { ComponentChildren } from "preact";
import { cellName } from "../../grid/cells";
import { counted } from "../../shared/words";
import { Button, Row, Section } from "../controls/basics";
import { quick, registry } from "../engine/quick";
import type { Clue, Drawing } from "../engine/types";
import { touching } from "../model/drawing";
import { removeDrawings, replaceRule, rules } from "../model/setting";
import * as state from "../model/state";

const MOST_LISTED = 200;

function ClueRow({ at }: { at: number }): ComponentChildren {
  const clue = rules()[at] as Clue;
  const words = quick.describe(clue);
  return (
    <Row>
      <p>{words}</p>
      {registry.kinds.some((it) => it.id === clue.type && it.negatable) && (
        <Button pressed={clue.false === true} onClick={() => replaceRule(at, { ...clue, false: !clue.false })}>
          False
        </Button>
      )}
      <Button once label={`Remove ${words}`} onClick={() => replaceRule(at)}>
        Remove
      </Button>
    </Row>
  );
}

/** The cells that a drawing passes over. What lies outside the grid belongs to the nearest cell. */
function cellsOf({ points, centre = [] }: Drawing): number[] {
  const { size } = state.puzzle.value;
  const line = (at: number): number => Math.max(0, Math.min(size - 1, Math.floor(at)));
  const cells = new Set<number>();
  (points ?? [centre]).forEach(([x = 0, y = 0], at, all) => {
    const [fromX = x, fromY = y] = all[at - 1] ?? [];
    const steps = Math.max(1, Math.ceil(Math.max(Math.abs(x - fromX), Math.abs(y - fromY))));
    for (let step = 1; step <= steps; step++)
      cells.add(line(fromY + ((y - fromY) * step) / steps) * size + line(fromX + ((x - fromX) * step) / steps));
  });
  return [...cells];
}

/** The drawings that are wholly in view. */
function drawings(): { at: number; cells: number[]; words: string }[] {
  const { size, drawings = [] } = state.puzzle.value;
  const placed = drawings.map((it, at) => {
    const cells = cellsOf(it);
    const name = it.text === undefined ? it.shape : `text "${it.text.slice(0, 20)}"`;
    return { at, cells, words: `drawn ${name} at ${cellName(cells[0] ?? 0, size)}` };
  });
  return placed.filter(({ cells }) => !cells.some((cell) => state.view.value.hidden.includes(cell)));
}

function DrawingRows({ list }: { list: ReturnType<typeof drawings> }): ComponentChildren {
  return list.slice(0, MOST_LISTED).map(({ at, words }) => (
    <Row key={at}>
      <p>{words}</p>
      <Button once label={`Remove ${words}`} onClick={() => removeDrawings([at])}>
        Remove
      </Button>
    </Row>
  ));
}

export function OnSelection(): ComponentChildren {
  return (
    <>
      {touching.value.slice(0, MOST_LISTED).map((at) => (
        <ClueRow key={at} at={at} />
      ))}
      <DrawingRows list={drawings().filter((it) => it.cells.some((cell) => state.selection.value.includes(cell)))} />
    </>
  );
}

function Everything(): ComponentChildren {
  const [{ clues }, drawn] = [state.view.value, drawings()];
  return (
    <>
      <p class="soft">
        {`${counted(clues.length, "clue")} and ${counted(drawn.length, "imported drawing")}.`}
        {Math.max(clues.length, drawn.length) > MOST_LISTED && " Select cells to reach those that are not listed."}
      </p>
      {clues.slice(0, MOST_LISTED).map(({ at }) => (
        <ClueRow key={at} at={at} />
      ))}
      <DrawingRows list={drawn} />
      {drawn.length > 1 && (
        <Button onClick={() => removeDrawings(drawn.map((it) => it.at))}>Remove the drawings</Button>
      )}
    </>
  );
}

export function Inventory(): ComponentChildren {
  return (
    <Section title="All clues and drawings" folded>
      <Everything />
    </Section>
  );
}
