// The board in its viewport, with the controls for zooming and panning it.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Board } from "../../grid/board";
import { SceneLayers } from "../../grid/scene";
import { isForThePage, useKeys } from "../../shared/keys";
import { classes } from "../../shared/words";
import { Button } from "../controls/basics";
import { useClock } from "../model/clock";
import { preferences, ZOOMS } from "../model/preferences";
import * as state from "../model/state";
import { cellViewer } from "./cell-view";
import { Guides, withMargin } from "./guides";
import { fit, handleKey, modeHeld, toggleMany, zoomBy } from "./keys";
import { Links } from "./links";
import type { Overlay } from "./overlay";
import { cancelDrag, endDrag, moveDrag, pickWhere, press } from "./selecting";

function togglePanning(): void {
  cancelDrag();
  state.panning.value = !state.panning.value;
  state.say(state.panning.value ? "pan mode is on: drag to move the board" : "pan mode is off");
}

/** A finger scrolls by itself. */
function pan(event: PointerEvent): void {
  if (state.panning.value && event.buttons === 1 && event.pointerType === "mouse") {
    (event.currentTarget as Element).scrollBy(-event.movementX, -event.movementY);
  }
}

function hold(event?: KeyboardEvent): void {
  state.heldMode.value = event && (isForThePage(event) || state.heldMode.value) ? modeHeld(event) : undefined;
}

function pickMatching(): void {
  const { digits } = state.view.value;
  const digit = digits[state.cursor.value];
  if (digit && state.showsPlay.value && !state.panning.value && !state.tapsMany.value)
    pickWhere((cell) => digits[cell] === digit);
}

export function Stage({ overlay }: { overlay: Overlay }): ComponentChildren {
  const [scene, { size }, { zoom }] = [withMargin(state.view.value.scene), state.puzzle.value, preferences.value];
  const isShown = (name: string): boolean => state.showsPlay.value || state.isCellInView(name);
  const links = overlay.links?.filter((it) => isShown(it.from.cell) && isShown(it.to.cell));
  useClock();
  useKeys(handleKey);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("pointermove", moveDrag, listening);
    addEventListener("pointerup", endDrag, listening);
    addEventListener("pointercancel", cancelDrag, listening);
    addEventListener("keydown", hold, listening);
    addEventListener("keyup", hold, listening);
    addEventListener("blur", () => hold(), listening);
    return () => {
      listening.abort();
      hold();
    };
  }, []);

  return (
    <div class="wb-stage">
      {state.paused.value && state.showsPlay.value ? (
        <p class="panel paused">{state.space.value === "Play" ? "Paused" : "Paused. Resume in Play."}</p>
      ) : (
        // biome-ignore lint/a11y/noStaticElementInteractions: these are pointer shortcuts for what keys do in the grid
        <div
          class={classes("wb-view", state.panning.value && "panning", state.hypothesis.value && "supposing")}
          style={{ "--zoom": zoom / 100, "--shape": scene.view[2] / scene.view[3] }}
          onPointerMove={pan}
          onDblClick={pickMatching}
          // With the page's text selected, a drag over cells would carry that text off and drop it as an import.
          onDragStart={(event) => event.preventDefault()}
        >
          <Board
            label="Puzzle"
            class="paper"
            columns={size}
            rows={size}
            view={scene.view}
            cursor={state.cursor.value}
            selection={new Set(state.scratchCursor.value === undefined ? state.selection.value : [])}
            cell={cellViewer({ ...overlay, links })}
            onCursor={press}
            keysElsewhere
            under={<SceneLayers scene={scene} layers={["under", "grid", "over", "fog"]} stressed={overlay.clues} />}
          >
            {links && <Links links={links} size={size} />}
            <Guides />
          </Board>
        </div>
      )}
      <fieldset class="wb-zoom" aria-label="View">
        <Button label="Zoom out" off={zoom === ZOOMS[0]} onClick={() => zoomBy(-1)}>
          −
        </Button>
        <output aria-label="Zoom">{zoom}%</output>
        <Button label="Zoom in" off={zoom === ZOOMS.at(-1)} onClick={() => zoomBy(1)}>
          +
        </Button>
        <Button onClick={fit}>Fit</Button>
        <Button pressed={state.panning.value} onClick={togglePanning}>
          Pan
        </Button>
        <Button pressed={state.tapsMany.value} onClick={toggleMany}>
          Multi
        </Button>
      </fieldset>
    </div>
  );
}
