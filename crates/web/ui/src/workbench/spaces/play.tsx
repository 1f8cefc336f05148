import type { ComponentChildren } from "preact";
import { clockTime, sentence } from "../../shared/words";
import { Button, Lines, Row, Section } from "../controls/basics";
import { Check, Choice } from "../controls/fields";
import { DETAILS, prefer, preferences } from "../model/preferences";
import * as state from "../model/state";
import { Hints } from "./hint";
import { JournalPanel, Replay } from "./journal";
import { ScratchGrid } from "./scratch";

const SWITCHES = [
  ["conflicts", "Show conflicts"],
  ["counts", "Count the digits left"],
  ["matching", "Highlight matching digits"],
  ["prune", "Prune notes after each digit"],
  ["scratch", "Show the scratch grid"],
] as const;

function Timer(): ComponentChildren {
  const { paused, seconds } = state;
  return (
    <Row>
      <span class="chip" role="timer" aria-label="Time">
        {clockTime(seconds.value)}
      </span>
      <Button
        onClick={() => {
          paused.value = !paused.value;
        }}
      >
        {paused.value ? "Resume" : "Pause"}
      </Button>
      <Button
        onClick={() => {
          seconds.value = 0;
        }}
      >
        Reset time
      </Button>
      <strong role="status" class="wb-good">
        {state.view.value.won && "Solved!"}
      </strong>
    </Row>
  );
}

export function Play(): ComponentChildren {
  const [{ rules, conflicts }, { metadata }, options] = [state.view.value, state.puzzle.value, preferences.value];
  if (state.replayAt.value !== undefined) return <Replay at={state.replayAt.value} />;
  return (
    <>
      <Timer />
      {!state.paused.value && (
        <>
          <div class="wb-column wb-nearest">
            <p role="status" class="wb-trouble">
              {options.conflicts && conflicts[0] && sentence(conflicts[0].message)}
            </p>
            {options.scratch && <ScratchGrid />}
            <Hints />
          </div>
          <Section title="Rules">
            {metadata?.author && <p class="soft wb-prose">{`By ${metadata.author}`}</p>}
            {metadata?.rules && <p class="wb-prose">{metadata.rules}</p>}
            <Lines lines={rules} />
          </Section>
          <JournalPanel />
          <Section title="Options" folded>
            {SWITCHES.map(([key, label]) => (
              <Check
                key={key}
                label={label}
                value={options[key]}
                onChange={(value) => {
                  state.scratchCursor.value = undefined;
                  prefer({ [key]: value });
                }}
              />
            ))}
            <Choice
              label="Notes read aloud"
              options={DETAILS}
              value={options.detail}
              onChange={(detail) => prefer({ detail })}
            />
          </Section>
        </>
      )}
    </>
  );
}
