// Games that are a line of moves. A `Face` supplies what one of them looks like.

import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { engine, searcher } from "../engine/client";
import type { Advice, Position } from "../engine/types";
import { settings } from "../saves/settings";
import { Sitting } from "../saves/sitting";
import { sittingKey } from "../saves/sitting-record";
import { Tool } from "../shared/icons";
import { plainKey, stepsBack, useKeys } from "../shared/keys";
import { Pending, useLoaded } from "../shared/loaded";
import { counted, sentence } from "../shared/words";
import { useClock } from "./clock";
import { useCounsel } from "./counsel";
import { Finish } from "./finish";
import { Frame } from "./frame";
import { Live } from "./live";
import { judge, type Verdict, VerdictCard } from "./rewind";
import { RunPanel } from "./run";
import type { Stage } from "./stage";

type Line = readonly string[];

export interface FaceProps<View> {
  board: unknown;
  position: Position<View>;
  moves: Line;
  /** The move that a hint suggests. */
  hinted: string | undefined;
  play(move: string): void;
}

export interface Face<View> {
  Board: ComponentType<FaceProps<View>>;
  help: ComponentChildren;
  status(position: Position<View>, moves: Line): string;
  /** A move as advice: `press row 1, column 2`. */
  advise(move: string): string;
  /** What a hint does not promise. */
  caveat?: string;
  /** Why a game was lost, where there is only one way. */
  loss?: string;
}

interface Props<View> {
  stage: Stage;
  face: Face<View>;
  onReplay(): void;
}

function isLine(value: unknown): value is Line {
  return Array.isArray(value) && value.every((move) => typeof move === "string");
}

function positionAfter<View>({ game, board }: Stage, moves: Line): Promise<Position<View>> {
  return engine((api) => api.position(game.engine ?? "", board, moves)) as Promise<Position<View>>;
}

async function open(stage: Stage): Promise<Sitting<Line>> {
  return Sitting.open<Line>({
    key: sittingKey(stage.game.id, stage.id, stage.date),
    boardHash: (await positionAfter(stage, [])).boardHash,
    start: [],
    isMoment: isLine,
    isPlayable: (moves) => positionAfter(stage, moves).then(Boolean, () => false),
  });
}

export function TurnGame<View>(props: Props<View>): ComponentChildren {
  const { value, error } = useLoaded(() => open(props.stage), []);
  return value ? <Table {...props} sitting={value} /> : <Pending error={error} />;
}

interface Counsel {
  advice?: Advice;
  verdict?: Verdict<Line>;
}

function Table<View>({ stage, face, onReplay, sitting }: Props<View> & { sitting: Sitting<Line> }): ComponentChildren {
  const history = sitting.history.value;
  const line = history.present;
  const { value: shown, error } = useLoaded(async () => {
    const position = await positionAfter<View>(stage, line);
    if (position.outcome === "won" && sitting.history.peek().present === line) sitting.isWon.value = true;
    return { moves: line, position };
  }, [line]);
  const counsellor = useCounsel<Line, Counsel>(() => sitting.history.peek().present);
  const { counsel } = counsellor;
  const outcome = shown?.position.outcome;
  // The result is read from what is shown, so that must be the winning position.
  const won = sitting.isWon.value && outcome === "won";
  const { run } = stage;
  const canThink = !run && !won;

  // Input waits its turn, so that a move is only ever added to a position that the engine has allowed it in.
  const queue = useRef(Promise.resolve());
  const inTurn = (job: (moves: Line) => Promise<void> | void): void => {
    queue.current = queue.current.then(() => job(sitting.history.peek().present)).catch(counsellor.fail);
  };
  const play = (move: string): void =>
    inTurn(async (moves) => {
      if ((await positionAfter(stage, moves)).legal.includes(move)) sitting.play([...moves, move]);
    });
  const travel = (back: number): void => inTurn(() => sitting.travel(back));
  const reset = (): void => inTurn((moves) => void (moves.length > 0 && sitting.reset()));

  const adviceAfter = (moves: Line): Promise<Advice> =>
    searcher.call((api) => api.advice(stage.game.engine ?? "", stage.board, moves));
  const judged = (): Promise<Verdict<Line>> =>
    judge(sitting.history.peek(), async (moves) => (await adviceAfter(moves)).prospect);
  async function fetchHint(moves: Line, isWanted: () => boolean): Promise<Counsel> {
    const advice = await adviceAfter(moves);
    if (!advice.move) return { verdict: await judged() };
    // No star depends on it here, but the record of the attempt counts it.
    if (isWanted()) sitting.chargeHint([[...moves, advice.move].join()]);
    return { advice };
  }
  const hint = (): void => inTurn(() => counsellor.ask("hint", fetchHint));

  useEffect(() => sitting.follow(), [sitting]);
  useClock(sitting, canThink);
  const warns = settings.value.warnOfDeadEnds;
  useEffect(() => {
    if (run && shown) run.onScore(shown.position.score);
    if (!canThink || shown?.moves !== line || line.length === 0 || !(warns || outcome === "lost")) return;
    // Nobody asked, so a search that fails or is cancelled says nothing.
    judged().then(
      (verdict) => verdict.prospect === "dead" && counsellor.volunteer(line, { verdict }),
      () => undefined,
    );
  }, [shown, warns]);
  useKeys((event) => {
    if (!canThink) return false;
    if (stepsBack(event)) travel(stepsBack(event));
    else if (plainKey(event) === "h") hint();
    else return false;
    return true;
  });

  if (!shown) return <Pending error={error} />;
  const { moves, position } = shown;
  const hinted = counsel?.advice?.move ?? undefined;
  return (
    <Frame
      stage={stage}
      sitting={sitting}
      score={position.score}
      moves={moves}
      status={<span class="chip">{face.status(position, moves)}</span>}
      board={<face.Board board={stage.board} position={position} moves={moves} hinted={hinted} play={play} />}
      help={face.help}
    >
      {won && stage.stars && (
        <Finish
          stage={stage}
          rule={stage.stars}
          sitting={sitting}
          moves={moves.length}
          score={position.score}
          onReplay={onReplay}
        />
      )}
      {canThink && (
        <div class="panel desk">
          <div class="tools few">
            <Tool icon="undo" label="Undo" off={!history.past.length} onClick={() => travel(1)} />
            <Tool icon="redo" label="Redo" off={!history.future.length} onClick={() => travel(-1)} />
            <Tool icon="reset" label="Reset" onClick={reset} />
            <Tool icon="hint" label="Hint" onClick={hint} />
          </div>
        </div>
      )}
      {run && <RunPanel run={run} score={position.score} begun={moves.length > 0} over={outcome === "lost"} />}
      {canThink && (
        <Live>
          {counsellor.interim}
          {hinted && (
            <p class="coach">
              {`${sentence(face.advise(hinted))} The shortest win from here takes ${counted(counsel?.advice?.length ?? 0, "move")}.`}
              {face.caveat && ` ${face.caveat}`}
            </p>
          )}
          {counsel?.verdict && (
            <VerdictCard
              verdict={counsel.verdict}
              history={history}
              detail={outcome === "lost" ? face.loss : undefined}
              onRewind={travel}
              onReset={reset}
            />
          )}
        </Live>
      )}
    </Frame>
  );
}
