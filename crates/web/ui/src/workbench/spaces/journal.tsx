// Savepoints and hypotheses.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { cellName } from "../../grid/cells";
import { Dialog } from "../../shared/dialog";
import { Button, Row, Section } from "../controls/basics";
import { bind, Choice, Text } from "../controls/fields";
import * as journals from "../model/journal";
import { blankMarks } from "../model/marks";
import { record } from "../model/playing";
import { givens, journal, opened, puzzle, say } from "../model/state";
import { ReplayButton } from "./replay";

type Journal = journals.Journal;

interface Removal {
  name: string;
  /** The opening of a puzzle and the size that it belongs to. */
  home: string;
  undo(now: Journal): Journal;
}

const removals = signal<readonly Removal[]>([]);
const home = (): string => String([opened.value, puzzle.value.size]);

function change(next: Journal, news: string): void {
  journal.value = next;
  say(news);
}

function remove(next: Journal, name: string, undo: Removal["undo"]): void {
  removals.value = [...removals.value.filter((it) => it.home === home()), { name, home: home(), undo }];
  change(next, `removed ${name}`);
}

function bringBack(removal: Removal): void {
  change(removal.undo(journal.value), `brought back ${removal.name}`);
  removals.value = removals.value.filter((it) => it !== removal);
}

function removeSavepoint(at: number): void {
  const { savepoints } = journal.value;
  const { name, marks } = savepoints[at] as Journal["savepoints"][number];
  remove({ ...journal.value, savepoints: savepoints.toSpliced(at, 1) }, name, (now) =>
    journals.withSavepoint(now, journals.freeName(now.savepoints, name, ""), marks),
  );
}

function discardHypothesis(): void {
  const line = journal.value.lines[journal.value.active] as journals.Line;
  remove(journals.concluded(journal.value, false), line.name, (now) =>
    journals.withLine(now, { ...line, name: journals.freeName(now.lines, line.name, "") }),
  );
}

function Hypotheses(): ComponentChildren {
  const [it, asks] = [journal.value, useSignal(false)];
  const clashes = journals.clashes(it).map((cell) => cellName(cell, puzzle.value.size));
  const ask = (isOpen: boolean): void => {
    asks.value = isOpen;
  };
  const keep = (): void => {
    ask(false);
    change(journals.concluded(it, true), "kept the hypothesis");
  };
  return (
    <Row>
      <Choice
        label="Playing on"
        value={String(it.active)}
        options={it.lines.map(({ name }, at) => ({ id: String(at), name }))}
        onChange={(at) => change({ ...it, active: Number(at) }, "")}
      />
      <Button once off={it.active === 0} onClick={clashes.length > 0 ? () => ask(true) : keep}>
        Keep it
      </Button>
      <Button once off={it.active === 0} onClick={discardHypothesis}>
        Discard it
      </Button>
      {asks.value && (
        <Dialog title="Replace digits of the main line?" onClose={() => ask(false)}>
          <p>{`The main line and this hypothesis differ in ${clashes.join(", ")}. All else is kept from both.`}</p>
          <Row>
            <Button onClick={() => ask(false)}>Not yet</Button>
            <Button primary onClick={keep}>
              Use the hypothesis
            </Button>
          </Row>
        </Dialog>
      )}
    </Row>
  );
}

export function JournalPanel(): ComponentChildren {
  const [name, it] = [useSignal(""), journal.value];
  const add = (
    make: (journal: Journal, name: string) => Journal,
    taken: readonly { name: string }[],
    usual: string,
  ): void => {
    const chosen = journals.freeName(taken, name.value.trim(), usual);
    change(make(it, chosen), `added ${chosen}`);
    name.value = "";
  };
  const addSavepoint = (): void => add(journals.withSavepoint, it.savepoints, "Savepoint");
  const removal = removals.value.findLast((removed) => removed.home === home());
  return (
    <Section title="Savepoints and hypotheses">
      <Text label="Name" most={journals.MAX_NAME} onEnter={addSavepoint} {...bind(name)} />
      <Row>
        <Button once onClick={addSavepoint}>
          Add a savepoint
        </Button>
        <Button once onClick={() => add(journals.withHypothesis, it.lines, "Hypothesis")}>
          Start a hypothesis
        </Button>
      </Row>
      <Row>
        <ReplayButton />
        <Button onClick={() => record(blankMarks(givens.value.length))}>Clear the board</Button>
      </Row>
      {it.lines.length > 1 && <Hypotheses />}
      {it.savepoints.map(({ name, marks }, at) => (
        <Row key={at}>
          <p>{name}</p>
          <Button label={`Return to ${name}`} onClick={() => record(marks)}>
            Return
          </Button>
          <Button once label={`Remove ${name}`} onClick={() => removeSavepoint(at)}>
            Remove
          </Button>
        </Row>
      ))}
      {removal && (
        <Row>
          <Button once onClick={() => bringBack(removal)}>{`Bring back ${removal.name}`}</Button>
        </Row>
      )}
    </Section>
  );
}
