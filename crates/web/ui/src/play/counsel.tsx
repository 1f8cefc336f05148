// What the game says when it is asked. An answer belongs to one position, and goes when that changes.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { searcher } from "../engine/client";
import { Card } from "../shared/card";
import { causeOf } from "../shared/checks";
import { sentence } from "../shared/words";

/** A search that takes longer than this is shown, with a way to cancel it. */
const SLOW_MS = 300;

const WAITS = { hint: "Looking for a hint…", check: "Checking…" };
type Question = keyof typeof WAITS;

interface Said<Position, Counsel> {
  position: Position;
  counsel?: Counsel;
  failure?: string;
  waitingFor?: Question;
}

export interface Counsellor<Position, Counsel> {
  counsel: Counsel | undefined;
  /** The wait or the failure, while there is one. */
  interim: ComponentChildren;
  /** Searches. `isWanted` turns false once the search is cancelled or the position has changed. */
  ask(question: Question, search: (position: Position, isWanted: () => boolean) => Promise<Counsel>): void;
  show(position: Position, counsel: Counsel): void;
  /** Speaks unasked, unless something has been said of this position already. */
  volunteer(position: Position, counsel: Counsel): void;
  fail(error: unknown): void;
  close(): void;
}

/** `current` reads the position afresh, since input can arrive before a redraw. */
export function useCounsel<Position, Counsel>(current: () => Position): Counsellor<Position, Counsel> {
  const [latest, setLatest] = useState<Said<Position, Counsel>>();
  const pending = useRef<{ position: Position; question: Question; timer: number } | undefined>(undefined);
  const said = latest?.position === current() ? latest : undefined;

  function settle(next: Said<Position, Counsel> | undefined): void {
    clearTimeout(pending.current?.timer);
    pending.current = undefined;
    setLatest(next);
  }

  function close(): void {
    if (pending.current) searcher.stop();
    settle(undefined);
  }

  useEffect(() => {
    if (pending.current && pending.current.position !== current()) close();
  }, [current()]);
  useEffect(() => close, []);

  const wait = said?.waitingFor && <Card title={WAITS[said.waitingFor]} action={{ label: "Cancel", run: close }} />;
  return {
    counsel: said?.counsel,
    interim: wait || (said?.failure && <p class="coach trouble">{sentence(said.failure)}</p>),
    close,
    fail: (error) => setLatest({ position: current(), failure: causeOf(error) }),
    show: (position, counsel) => void (position === current() && setLatest({ position, counsel })),
    volunteer(position, counsel) {
      if (position === current()) setLatest((old) => (old?.position === position ? old : { position, counsel }));
    },
    ask(question, search) {
      const position = current();
      if (pending.current?.position === position && pending.current.question === question) return;
      if (pending.current) close();
      const timer = window.setTimeout(() => setLatest({ position, waitingFor: question }), SLOW_MS);
      const asked = { position, question, timer };
      pending.current = asked;
      search(position, () => pending.current === asked && current() === position).then(
        (counsel) => pending.current === asked && settle({ position, counsel }),
        (error) => pending.current === asked && settle({ position, failure: causeOf(error) }),
      );
    },
  };
}
