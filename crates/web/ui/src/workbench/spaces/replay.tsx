// Going back over the moves of the line in play. The focus follows into the replay and out again.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted } from "../../shared/words";
import { Button, Row, Section } from "../controls/basics";
import { MODES } from "../model/marks";
import { history, hypothesis, replayAt } from "../model/state";

let hasJustEnded = false;

function replay(at: number | undefined): void {
  hasJustEnded = at === undefined;
  replayAt.value = at;
}

export function ReplayButton(): ComponentChildren {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (hasJustEnded) place.current?.querySelector("button")?.focus();
    hasJustEnded = false;
  }, []);
  return (
    <span ref={place}>
      <Button off={history.value.past.length === 0} onClick={() => replay(0)}>
        Replay
      </Button>
    </span>
  );
}

/** Says so if the first moment that is kept is not an empty board. */
function Opening(): ComponentChildren {
  const { past, present } = history.value;
  const first = past[0] ?? present;
  if (!MODES.some((mode) => first[mode].some(Boolean))) return null;
  const digits = counted(first.values.filter(Boolean).length, "digit");
  const why = hypothesis.value ? "It shows only this hypothesis" : "Earlier moves are not kept";
  return <p class="soft">{`The replay starts partway, with ${digits} entered. ${why}.`}</p>;
}

export function Replay({ at }: { at: number }): ComponentChildren {
  const [last, slider] = [history.value.past.length, useRef<HTMLInputElement>(null)];
  useLayoutEffect(() => slider.current?.focus(), []);
  return (
    <Section title="Replay">
      <input
        ref={slider}
        type="range"
        aria-label="Move"
        min={0}
        max={last}
        value={at}
        onInput={(event) => replay(Number(event.currentTarget.value))}
      />
      <Row>
        <Button off={at === 0} onClick={() => replay(at - 1)}>
          Earlier
        </Button>
        <Button off={at === last} onClick={() => replay(at + 1)}>
          Later
        </Button>
        <Button primary onClick={() => replay(undefined)}>
          End the replay
        </Button>
      </Row>
      <p role="status">{`Move ${at} of ${last}. The board is read-only.`}</p>
      <Opening />
    </Section>
  );
}
