import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Board, type CellView } from "../../grid/board";
import { spokenCell } from "../../grid/cells";
import { markedCell } from "../board/cell-view";
import { afterKey } from "../board/selecting";
import { Button, Row, Section } from "../controls/basics";
import { Whole } from "../controls/fields";
import { blankMarks } from "../model/marks";
import { changeScratch } from "../model/playing";
import { scratch, scratchCursor } from "../model/state";
import { SCRATCH_SIDE } from "../model/work";

const lastCell = signal(0);

/** A grid for the player's own bookkeeping. No rule looks at it. */
export function ScratchGrid(): ComponentChildren {
  const { rows, columns, marks } = scratch.value;
  const cursor = Math.min(lastCell.value, rows * columns - 1);
  const stored = (cell: number): number => Math.floor(cell / columns) * SCRATCH_SIDE + (cell % columns);
  const moveTo = (cell: number): void => {
    lastCell.value = cell;
    scratchCursor.value = stored(cell);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = afterKey(event, cursor, columns, rows);
    moveTo(next ?? cursor);
    if (next !== undefined) event.preventDefault();
  };
  const view = (cell: number): CellView => {
    const { words, content } = markedCell(marks, stored(cell), marks.values[stored(cell)] ?? 0);
    return {
      label: [`Scratch ${spokenCell(cell, columns).toLowerCase()}`, ...words].filter(Boolean).join(", "),
      content,
    };
  };
  // The grid takes the cursor, so that Undo reverses the change.
  const change = (it: Parameters<typeof changeScratch>[0]): void => {
    changeScratch(it);
    moveTo(0);
  };
  return (
    <Section title="Scratch grid">
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of the grid inside it */}
      <div class="wb-scratch" style={{ "--columns": columns }} onKeyDown={onKeyDown}>
        <Board
          label="Scratch grid"
          class="paper"
          columns={columns}
          rows={rows}
          view={[0, 0, columns, rows]}
          cursor={cursor}
          selection={new Set(scratchCursor.value === undefined ? [] : [cursor])}
          cell={view}
          onCursor={moveTo}
          keysElsewhere
        />
      </div>
      <Row>
        <Whole label="Rows" least={1} most={SCRATCH_SIDE} value={rows} onChange={(rows) => change({ rows })} />
        <Whole
          label="Columns"
          least={1}
          most={SCRATCH_SIDE}
          value={columns}
          onChange={(columns) => change({ columns })}
        />
        <Button onClick={() => change({ marks: blankMarks(SCRATCH_SIDE ** 2) })}>Clear</Button>
      </Row>
    </Section>
  );
}
