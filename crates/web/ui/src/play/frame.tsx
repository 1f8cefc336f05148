// What every game's screen has: the bar, help and the share code.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { engine } from "../engine/client";
import { Bar } from "../screens/bar";
import { isRecord } from "../shared/checks";
import { Dialog } from "../shared/dialog";
import { Icon, IconButton } from "../shared/icons";
import { useLoaded } from "../shared/loaded";
import { classes } from "../shared/words";
import { goalOf } from "./finish";
import type { Stage } from "./stage";

interface Props {
  stage: Stage;
  won: boolean;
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

export function Frame({ stage, won, moves, status, board, help, children }: Props): ComponentChildren {
  const [dialog, setDialog] = useState<"help" | "share">();
  const close = (): void => setDialog(undefined);
  const noteFocus = useFocusReturn();
  return (
    <>
      <Bar title={stage.title} subtitle={stage.subtitle} back={stage.back}>
        <IconButton icon="help" label="How to play" onClick={() => setDialog("help")} />
      </Bar>
      <main class={classes("play", won && "won")} onFocusIn={noteFocus}>
        <div class="status">
          {status}
          {stage.stars && <span class="goal">{goalOf(stage.stars)}</span>}
          {!stage.run && <IconButton icon="share" label="Share code" onClick={() => setDialog("share")} />}
        </div>
        <div class="table">{board}</div>
        <div class="controls">{children}</div>
      </main>
      {dialog === "help" && (
        <Dialog title="How to play" onClose={close}>
          {help}
          {isRecord(stage.board) && "regions" in stage.board && (
            <a class="button" href={`#/workbench/${encodeURIComponent(JSON.stringify(stage.board))}`}>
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

function ShareCode({ stage, moves }: Pick<Props, "stage" | "moves">): ComponentChildren {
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
