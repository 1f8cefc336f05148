import type { ComponentChildren } from "preact";
import { clockTime } from "../../shared/words";
import { Button, Lines, Row, Section } from "../controls/basics";
import { Check, Choice } from "../controls/fields";
import { cleanNotes, fillCandidates } from "../model/playing";
import { DETAILS, prefer, preferences } from "../model/preferences";
import * as state from "../model/state";
import { Caveats } from "./caveats";
import { JournalPanel } from "./journal";
import { Replay } from "./replay";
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
    </Row>
  );
}

export function Play(): ComponentChildren {
  const [{ rules }, { metadata }, options] = [state.view.value, state.puzzle.value, preferences.value];
  if (state.replayAt.value !== undefined) return <Replay at={state.replayAt.value} />;
  return (
    <>
      <Timer />
      {!state.paused.value && (
        <>
          {options.scratch && <ScratchGrid />}
          <Row>
            <Button onClick={fillCandidates}>Fill candidates</Button>
            <Button onClick={cleanNotes}>Clean notes</Button>
          </Row>
          <Section title="Rules">
            {metadata?.author && <p class="soft wb-prose">{`By ${metadata.author}`}</p>}
            {metadata?.rules && <p class="wb-prose">{metadata.rules}</p>}
            {metadata?.rules && <p class="soft">Of the setter's rules, only these are enforced:</p>}
            <Lines lines={rules} />
          </Section>
          <Caveats />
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
