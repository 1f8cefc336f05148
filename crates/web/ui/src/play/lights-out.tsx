import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../grid/board";
import { cellName, spokenCell } from "../grid/cells";
import { sound } from "../shared/sound";
import { classes, counted } from "../shared/words";
import type { Face, FaceProps } from "./turn-game";

interface View {
  rows: string[];
  movesLeft: number | null;
}

const MARGIN = 0.2;

function Lights({ position, hinted, play }: FaceProps<View>): ComponentChildren {
  const { rows } = position.view;
  const columns = rows[0]?.length ?? 1;
  const lights = rows.join("");
  const [cursor, setCursor] = useState(0);
  return (
    <div class="board-box">
      <Board
        label="Lights"
        class="lights"
        columns={columns}
        rows={rows.length}
        view={[-MARGIN, -MARGIN, columns + 2 * MARGIN, rows.length + 2 * MARGIN]}
        cursor={cursor}
        onCursor={setCursor}
        onActivate={(cell) => {
          if (position.outcome === "playing") sound.place(1 + (cell % columns) + Math.floor(cell / columns));
          play(cellName(cell, columns));
        }}
        cell={(cell) => ({
          label: `${spokenCell(cell, columns)}, ${lights[cell] === "#" ? "lit" : "dark"}`,
          class: classes(lights[cell] === "#" && "lit", hinted === cellName(cell, columns) && "hinted"),
          content: <span class="lamp" />,
        })}
      />
    </div>
  );
}

export const lightsOut: Face<View> = {
  Board: Lights,
  help: (
    <>
      <p>Turn off every light. A press flips a light and the ones above, below and beside it.</p>
      <p>The order of presses makes no difference, and pressing a light twice undoes it.</p>
      <p>Keys: arrows to move, Enter or Space to press, H for a hint, Ctrl Z to undo.</p>
    </>
  ),
  status: ({ view }, moves) =>
    counted(moves.length, "move") + (view.movesLeft === null ? "" : ` · ${view.movesLeft} left`),
  advise: (move) => move.replace(/r(\d+)c(\d+)/, "press row $1, column $2"),
  loss: "You are out of moves.",
};
