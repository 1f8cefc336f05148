// The one entry pad. It stays in view at the foot of a narrow screen.

import type { ComponentChildren } from "preact";
import { Pad } from "../../grid/pad";
import { Tool } from "../../shared/icons";
import { classes, range } from "../../shared/words";
import { draw, tool, toolId } from "../model/drawing";
import { COLOURS, MODES, type Mode } from "../model/marks";
import { preferences } from "../model/preferences";
import * as state from "../model/state";
import { numberKey } from "../model/typing";
import { isNarrow } from "../narrow";
import { Coach } from "../spaces/hint";
import { ToolList } from "../spaces/toolbox";
import { enter, erase, stepBack } from "./keys";

const MODE_NAMES = { values: "Digit", corner: "Corner", centre: "Centre", colours: "Colour" };

const modeInUse = (): Mode => state.heldMode.value ?? state.mode.value;

function Keys({ isSetting }: { isSetting: boolean }): ComponentChildren {
  const [mode, { size }] = [isSetting ? "values" : modeInUse(), state.puzzle.value];
  if (isSetting && numberKey.value !== undefined) {
    return (
      <fieldset class="pad" aria-label="The clue's number">
        {range(10).map((at) => (
          <button key={at} type="button" class="key" onClick={() => enter((at + 1) % 10, mode)}>
            <b>{(at + 1) % 10}</b>
          </button>
        ))}
      </fieldset>
    );
  }
  if (mode === "colours") {
    return (
      <fieldset class="pad" aria-label="Colours" data-toggles>
        {COLOURS.map((name, at) => (
          <button
            key={name}
            type="button"
            class={`key wb-colour-${at + 1}`}
            aria-label={name}
            title={name}
            onClick={() => enter(at + 1, mode)}
          />
        ))}
      </fieldset>
    );
  }
  const counted = preferences.value.counts ? state.view.value.digits : undefined;
  return (
    <Pad
      size={size}
      pencil={mode !== "values"}
      digits={counted}
      toggles
      onDigit={(digit, held) => enter(digit, held ? "centre" : mode)}
    />
  );
}

/** A click on the pad leaves the focus in the grid, where Space and Enter would otherwise repeat that click. */
function keepFocus(event: MouseEvent): void {
  if (document.activeElement?.matches(".cell") && (event.target as Element).closest("button")) event.preventDefault();
}

export function Desk(): ComponentChildren {
  const isSetting = state.space.value === "Set";
  const isPlaying = state.space.value === "Play" && !state.paused.value;
  const { past, future } = (
    isSetting ? state.drafts : state.scratchCursor.value === undefined ? state.history : state.scratches
  ).value;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps its buttons from taking the focus
    <div class={classes("panel wb-desk", state.puzzle.value.size > 9 && "large")} onMouseDown={keepFocus}>
      {isPlaying && isNarrow.value && <Coach />}
      <Keys isSetting={isSetting} />
      <div class="wb-tools">
        {isSetting && isNarrow.value && <ToolList />}
        {isSetting ? (
          <Tool
            icon="pencil"
            label="Draw"
            off={toolId.value === "givens" || tool.value?.gesture === "global"}
            onClick={() => draw()}
          />
        ) : (
          MODES.map((mode) => (
            <button
              key={mode}
              type="button"
              class="tool"
              aria-pressed={mode === modeInUse()}
              onClick={() => {
                state.mode.value = mode;
              }}
            >
              <i class={classes("wb-mode", mode, mode === "colours" && "wb-colour-2")} />
              {MODE_NAMES[mode]}
            </button>
          ))
        )}
        <Tool icon="erase" label="Erase" onClick={() => erase(modeInUse())} />
        <Tool icon="undo" label="Undo" off={past.length === 0} onClick={() => stepBack(1)} />
        <Tool icon="redo" label="Redo" off={future.length === 0} onClick={() => stepBack(-1)} />
      </div>
      {isPlaying && !isNarrow.value && <Coach />}
    </div>
  );
}
