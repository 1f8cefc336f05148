// Skyline, Sudoku and the variants.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/client";
import type { Layout, Look, Picture } from "../engine/types";
import { Board } from "../grid/board";
import { cellNumber, digitOfKey } from "../grid/cells";
import { blank, type Entries, enter, erase, fitsLayout, movesThrough, toggleNote } from "../grid/entries";
import { Pad } from "../grid/pad";
import { SceneLayers } from "../grid/scene";
import { changeSettings, settings } from "../saves/settings";
import { Sitting } from "../saves/sitting";
import { sittingKey } from "../saves/sitting-record";
import { timeline } from "../shared/history";
import { Icon, IconButton, Tool } from "../shared/icons";
import { plainKey, stepsBack, useKeys } from "../shared/keys";
import { Pending, useLoaded } from "../shared/loaded";
import { sound } from "../shared/sound";
import { sentence } from "../shared/words";
import { City } from "../skyline/city";
import { Clues, clueWords, skylineView } from "../skyline/clues";
import { Tutorial } from "../skyline/tutorial";
import { Clock, useClock } from "./clock";
import { Finish } from "./finish";
import { Frame } from "./frame";
import { viewOfCell } from "./grid-cells";
import { useGridCoach } from "./grid-coach";
import { GridHelp } from "./grid-help";
import { Live } from "./live";
import type { Stage } from "./stage";

interface Props {
  stage: Stage;
  onReplay(): void;
}

interface Opened {
  layout: Layout;
  picture: Picture;
  sitting: Sitting<Entries>;
}

async function open({ game, id, date, board }: Stage): Promise<Opened> {
  const [layout, picture] = await engine((api) => Promise.all([api.layout(board), api.picture(board)]));
  const sitting = await Sitting.open({
    key: sittingKey(game.id, id, date),
    boardHash: layout.boardHash,
    start: blank(layout),
    isMoment: (value): value is Entries => fitsLayout(layout, value),
  });
  return { layout, picture, sitting };
}

export function GridGame(props: Props): ComponentChildren {
  const { value, error } = useLoaded(() => open(props.stage), []);
  return value ? <Table {...props} {...value} /> : <Pending error={error} />;
}

/** Sounds a new conflict, or else a clue newly met. */
function useCues(look: Look | undefined): void {
  const before = useRef(look);
  useEffect(() => {
    const met = (it: Look): number => it.sights.filter((sight) => sight.state === "met").length;
    if (look && before.current && !look.won) {
      if (look.conflicts.length > before.current.conflicts.length) sound.trouble();
      else if (met(look) > met(before.current)) sound.met();
    }
    before.current = look;
  }, [look]);
}

function Table({ stage, onReplay, layout, sitting, ...opened }: Props & Opened): ComponentChildren {
  const { size, givens, sightlines } = layout;
  const history = sitting.history.value;
  const entries = history.present;
  const { digits } = entries;
  const isSkyline = stage.game.engine === "skyline";
  const [cursor, setCursor] = useState(Math.max(0, digits.indexOf(0)));
  const [pencil, setPencil] = useState(false);
  const [paused, setPaused] = useState(false);
  const [viewpoint, setViewpoint] = useState<number>();
  const [teaching, setTeaching] = useState(isSkyline && !settings.peek().tutorialSeen);
  const { value: look, error } = useLoaded(async () => {
    const seen = await engine((api) => api.look(stage.board, digits));
    if (seen.won && sitting.history.peek().present.digits === digits) sitting.isWon.value = true;
    return seen;
  }, [digits]);
  const picture = look?.picture ?? opened.picture;
  const won = sitting.isWon.value;
  const active = !won && !paused;

  // Handlers read the sitting afresh, since two keys can arrive before a redraw.
  const change = (edit: (now: Entries) => Entries, cue: () => void): void => {
    const now = sitting.history.peek().present;
    const next = edit(now);
    if (next !== now) cue();
    setViewpoint(undefined);
    sitting.play(next);
  };
  const put = (cell: number, digit: number): void =>
    change(
      (now) => enter(now, layout, cell, digit),
      () => sound.place(digit),
    );
  const write = (digit: number, otherMode: boolean): void =>
    pencil === otherMode ? put(cursor, digit) : change((now) => toggleNote(now, cursor, digit), sound.tick);
  const rub = (): void => change((now) => erase(now, layout, cursor), sound.erase);
  const coach = useGridCoach({
    board: stage.board,
    layout,
    sitting,
    onPlace(placements) {
      for (const { cell, digit } of placements) {
        put(cellNumber(cell, size), digit);
        setCursor(cellNumber(cell, size));
      }
    },
    onErase(cells) {
      change((now) => cells.reduce((left, cell) => erase(left, layout, cell), now), sound.erase);
      setCursor(cells[0] ?? cursor);
    },
  });
  // A clue's words stand in front of any card, so they make way, and a hint that they hid comes back as it was.
  const hint = (): void => {
    setViewpoint(undefined);
    if (viewpoint === undefined || !coach.isTeaching) coach.hint();
  };
  const check = (): void => {
    setViewpoint(undefined);
    coach.check();
  };

  useEffect(() => sitting.follow(), [sitting]);
  useClock(sitting, active);
  useCues(look);
  useKeys((event) => {
    const [key, back] = [plainKey(event), stepsBack(event)];
    if (!active || !(key || back)) return false;
    const digit = digitOfKey(event, size);
    if (back) sitting.travel(back);
    else if (digit) write(digit, event.shiftKey);
    else if (key === "backspace" || key === "delete" || key === "0") rub();
    else if (key === "p") setPencil(!pencil);
    else if (key === "h") hint();
    else return false;
    return true;
  });

  if (error) return <Pending error={error} />;
  const moves = movesThrough(timeline(history), layout);
  const { pointers } = coach;
  const { marks, scene, rules } = picture;
  const situation = { layout, entries, look, cursor, pointers, marks, fogged: scene.hidden, isSkyline, viewpoint };
  const view = isSkyline ? skylineView(size) : scene.view;
  const conflict = look?.conflicts.find((it) => it.cells.includes(cursor)) ?? look?.conflicts[0];
  const sightline = sightlines[viewpoint ?? -1];
  const board = (
    <Board
      label={`${size} by ${size} grid`}
      class={isSkyline ? "skyline" : "paper"}
      columns={size}
      rows={size}
      view={view}
      cursor={cursor}
      cell={(cell) => viewOfCell(cell, situation)}
      onCursor={(cell) => {
        setCursor(cell);
        setViewpoint(undefined);
      }}
      under={!isSkyline && <SceneLayers scene={scene} layers={["under"]} stressed={pointers.clues} />}
    >
      {isSkyline ? (
        <Clues layout={layout} look={look} stressed={pointers.clues} viewpoint={viewpoint} onViewpoint={setViewpoint} />
      ) : (
        <SceneLayers scene={scene} layers={["grid", "over"]} stressed={pointers.clues} />
      )}
      {scene.hidden.length > 0 && <SceneLayers scene={{ ...scene, view }} layers={["fog"]} />}
    </Board>
  );

  return (
    <Frame
      stage={stage}
      sitting={sitting}
      score={0}
      moves={moves}
      status={
        <span class="chip">
          <Clock sitting={sitting} />
          {!won && <IconButton icon="pause" label="Pause" onClick={() => setPaused(true)} />}
        </span>
      }
      board={
        paused ? (
          <div class="panel paused">
            <h2>Paused</h2>
            <button type="button" class="button primary" ref={(it) => it?.focus()} onClick={() => setPaused(false)}>
              <Icon name="play" filled /> Resume
            </button>
          </div>
        ) : (
          <>
            <div class="board-box" inert={won}>
              {board}
            </div>
            {isSkyline && won && <City size={size} heights={digits} />}
          </>
        )
      }
      help={
        <>
          <GridHelp rules={rules} />
          {isSkyline && (
            <button type="button" class="button" onClick={() => setTeaching(true)}>
              Show the tutorial
            </button>
          )}
        </>
      }
    >
      {won && stage.stars ? (
        <Finish stage={stage} rule={stage.stars} sitting={sitting} moves={moves.length} score={0} onReplay={onReplay} />
      ) : (
        <div class="panel desk" inert={paused}>
          <Pad size={size} pencil={pencil} digits={digits} onDigit={(digit, held) => write(digit, held && !pencil)} />
          <div class="tools">
            <Tool icon="pencil" label="Pencil" pressed={pencil} onClick={() => setPencil(!pencil)} />
            <Tool icon="erase" label="Erase" off={givens[cursor] !== 0} onClick={rub} />
            <Tool icon="undo" label="Undo" off={!history.past.length} onClick={() => sitting.travel(1)} />
            <Tool icon="redo" label="Redo" off={!history.future.length} onClick={() => sitting.travel(-1)} />
            <Tool icon="reset" label="Reset" onClick={() => sitting.reset()} />
            <Tool icon="check" label="Check" onClick={check} />
            <Tool icon="hint" label="Hint" once={!coach.isTeaching} onClick={hint} />
          </div>
        </div>
      )}
      {!won && (
        // The first rule is every grid's, so it makes way for a variant's own.
        <Live rules={rules.length > 1 && !isSkyline ? rules.slice(1) : rules}>
          {active &&
            (sightline ? (
              <p class="coach">{clueWords(sightline, look?.sights[viewpoint ?? -1])}</p>
            ) : (
              coach.card || (conflict && <p class="coach trouble">{sentence(conflict.message)}</p>)
            ))}
        </Live>
      )}
      {teaching && (
        <Tutorial
          onClose={() => {
            setTeaching(false);
            changeSettings({ tutorialSeen: true });
          }}
        />
      )}
    </Frame>
  );
}
