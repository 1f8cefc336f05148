// What every game's screen has: the bar, help and the share code.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { titleOf } from "../content/kinds";
import { creditOf } from "../content/names";
import { engine } from "../engine/client";
import type { Sitting } from "../saves/sitting";
import { Bar } from "../screens/bar";
import { isRecord } from "../shared/checks";
import { Dialog } from "../shared/dialog";
import { Icon, IconButton } from "../shared/icons";
import { useLoaded } from "../shared/loaded";
import { classes } from "../shared/words";
import { useAttempt } from "./attempt";
import { Goals } from "./goals";
import type { Stage } from "./stage";

interface Props<T> {
  stage: Stage;
  sitting: Sitting<T>;
  score: number;
  /** The moves that stand. */
  moves: readonly string[];
  /** The clock or the move count. */
  status: ComponentChildren;
  board: ComponentChildren;
  help: ComponentChildren;
  children: ComponentChildren;
}

/** Gives focus to the board when the control that held it, such as Resume or Rewind, has left the page. */
function useFocusReturn(): (event: FocusEvent) => void {
  const holder = useRef<EventTarget | null>(null);
  useLayoutEffect(() => {
    if (!(holder.current instanceof Element) || holder.current.isConnected) return;
    holder.current = null;
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>('.table .cell[tabindex="0"], .felt .primary')?.focus({ preventScroll: true });
  });
  return (event) => {
    holder.current = event.target;
  };
}

/** The address of a grid in the workbench, with the level's name unless it has one of its own. */
function workbenchLink({ game, board, heading, subtitle, title, author }: Stage): string | undefined {
  if (!isRecord(board) || !("regions" in board)) return undefined;
  const place = `${titleOf(game)}, ${typeof subtitle === "string" ? subtitle : subtitle.text}: ${heading}`;
  const metadata = { title: title ?? place, author, ...(isRecord(board.metadata) && board.metadata) };
  return `#/workbench/${encodeURIComponent(JSON.stringify({ ...board, metadata }))}`;
}

export function Frame<T>({ stage, sitting, score, moves, status, board, help, children }: Props<T>): ComponentChildren {
  useAttempt(stage, sitting, moves.length, score);
  const [dialog, setDialog] = useState<"help" | "share">();
  const close = (): void => setDialog(undefined);
  const [credit, workbench] = [creditOf(stage), dialog === "help" && workbenchLink(stage)];
  const noteFocus = useFocusReturn();
  return (
    <>
      <Bar title={stage.heading} subtitle={stage.subtitle} back={stage.back}>
        <IconButton icon="help" label="How to play" onClick={() => setDialog("help")} />
      </Bar>
      <main class={classes("play", sitting.isWon.value && "won")} onFocusIn={noteFocus}>
        <div class="status">
          {status}
          {stage.stars && <Goals rule={stage.stars} sitting={sitting} moves={moves.length} />}
          {!stage.run && <IconButton icon="share" label="Share code" onClick={() => setDialog("share")} />}
        </div>
        <div class="table">{board}</div>
        <div class="controls">{children}</div>
      </main>
      {dialog === "help" && (
        <Dialog title="How to play" onClose={close}>
          {credit && <p class="credit">{credit}</p>}
          {help}
          {workbench && (
            <a class="button" href={workbench}>
              Open in the workbench
            </a>
          )}
        </Dialog>
      )}
      {dialog === "share" && (
        <Dialog title="Share code" onClose={close}>
          <ShareCode stage={stage} moves={moves} />
        </Dialog>
      )}
    </>
  );
}

function ShareCode({ stage, moves }: Pick<Props<unknown>, "stage" | "moves">): ComponentChildren {
  const { value, error } = useLoaded(() => engine((api) => api.shareCode(stage.game.id, stage.id, moves)), []);
  const [outcome, setOutcome] = useState("");
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value ?? "");
      setOutcome("Copied.");
    } catch {
      setOutcome("This browser will not copy it. Select the code and copy it yourself.");
    }
  }
  return (
    <>
      <p>
        Does this level seem wrong? Send this code to its makers. It holds the level and your moves, and nothing else.
      </p>
      <textarea readOnly rows={4} aria-label="Code" value={value ?? ""} onFocus={(it) => it.currentTarget.select()} />
      <div class="actions">
        <p role="status">{error ?? outcome}</p>
        <button type="button" class="button primary" onClick={copy}>
          <Icon name="share" /> Copy
        </button>
      </div>
    </>
  );
}
