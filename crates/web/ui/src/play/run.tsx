// The panel of the endless run.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Dialog } from "../shared/dialog";
import { counted } from "../shared/words";
import type { Stage } from "./stage";

interface Props {
  run: NonNullable<Stage["run"]>;
  score: number;
  begun: boolean;
  over: boolean;
}

export function RunPanel({ run, score, begun, over }: Props): ComponentChildren {
  const [asking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const startAfresh = (): void => run.onNew(score);
  return (
    <>
      <section class="panel finish" aria-label="Run">
        <div role="status">
          <h2>{over ? `Run over: ${counted(score, "point")}` : "Bank all you can"}</h2>
          <p class="figures">{`Your best: ${Math.max(run.best, score)}`}</p>
        </div>
        <div class="actions">
          <button type="button" class="button" data-once onClick={begun && !over ? () => setAsking(true) : startAfresh}>
            New run
          </button>
        </div>
      </section>
      {asking && (
        <Dialog title="End this run?" onClose={close}>
          <p>{`You cannot come back to it. Its score of ${score} still counts towards your best.`}</p>
          <div class="actions">
            <button type="button" class="button" onClick={startAfresh}>
              End run
            </button>
            <button type="button" class="button primary" onClick={close}>
              Keep playing
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}
