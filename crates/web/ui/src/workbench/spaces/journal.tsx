// Savepoints, hypotheses and the replay.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button, Row, Section } from "../controls/basics";
import { bind, Choice, Text } from "../controls/fields";
import { concluded, type Journal, MAX_NAME, withHypothesis, withSavepoint } from "../model/journal";
import { blankMarks } from "../model/marks";
import { record } from "../model/playing";
import { givens, history, journal, replayAt, say } from "../model/state";

function change(next: Journal, news: string): void {
  journal.value = next;
  say(news);
}

function replay(at: number | undefined): void {
  replayAt.value = at;
}

export function Replay({ at }: { at: number }): ComponentChildren {
  const last = history.value.past.length;
  return (
    <Section title="Replay">
      <p role="status">{`Move ${at} of ${last}. The board is read-only.`}</p>
      <input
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
    </Section>
  );
}

export function JournalPanel(): ComponentChildren {
  const [name, it] = [useSignal(""), journal.value];
  const add = (make: typeof withSavepoint, usual: string): void => {
    const chosen = name.value.trim() || usual;
    change(make(it, chosen), `added ${chosen}`);
    name.value = "";
  };
  const addSavepoint = (): void => add(withSavepoint, `Savepoint ${it.savepoints.length + 1}`);
  return (
    <Section title="Savepoints and hypotheses">
      <Text label="Name" most={MAX_NAME} onEnter={addSavepoint} {...bind(name)} />
      <Row>
        <Button onClick={addSavepoint}>Add a savepoint</Button>
        <Button onClick={() => add(withHypothesis, `Hypothesis ${it.lines.length}`)}>Start a hypothesis</Button>
      </Row>
      {it.lines.length > 1 && (
        <Row>
          <Choice
            label="Playing on"
            value={String(it.active)}
            options={it.lines.map(({ name }, at) => ({ id: String(at), name }))}
            onChange={(at) => change({ ...it, active: Number(at) }, "")}
          />
          <Button off={it.active === 0} onClick={() => change(concluded(it, true), "kept the hypothesis")}>
            Keep it
          </Button>
          <Button off={it.active === 0} onClick={() => change(concluded(it, false), "discarded the hypothesis")}>
            Discard it
          </Button>
        </Row>
      )}
      {it.savepoints.map(({ name, marks }, at) => (
        <Row key={at}>
          <p>{name}</p>
          <Button label={`Return to ${name}`} onClick={() => record(marks)}>
            Return
          </Button>
          <Button
            label={`Remove ${name}`}
            onClick={() => change({ ...it, savepoints: it.savepoints.toSpliced(at, 1) }, `removed ${name}`)}
          >
            Remove
          </Button>
        </Row>
      ))}
      <Row>
        <Button off={history.value.past.length === 0} onClick={() => replay(0)}>
          Replay
        </Button>
        <Button onClick={() => record(blankMarks(givens.value.length))}>Clear the board</Button>
      </Row>
    </Section>
  );
}
