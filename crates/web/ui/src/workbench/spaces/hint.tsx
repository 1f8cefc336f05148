// A hint in four stages. A later stage is in neither the panel nor the board until it is asked for.

import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { sentence } from "../../shared/words";
import { flagged, type Overlay, STAGES, stepOverlay } from "../board/overlay";
import { Button, Row, Section } from "../controls/basics";
import { Running } from "../controls/running";
import { Job } from "../engine/job";
import type { Hint, Step } from "../engine/types";
import { applyStep, cleanNotes, fillCandidates } from "../model/playing";
import { played } from "../model/state";
import { reveal } from "../narrow";

const NEXT = ["Name the technique", "Explain why", "Show the effect"];
const ENDINGS = {
  solved: "The puzzle is solved.",
  hidden: "No hint is available among the visible cells.",
  stalled: "No known technique makes progress here.",
};

const job = new Job<Hint>();
const stage = signal(0);
const position = computed(() => JSON.stringify(played.value));
const hint = computed(() => job.about(position.value));

export function hintOverlay(): Overlay {
  const it = hint.value;
  if (it?.kind === "step") return stepOverlay(it.step, stage.value);
  return it && "cells" in it ? { flags: flagged(it.cells, "fault", "look again") } : {};
}

export function Explanation({ step, stage = STAGES.length }: { step: Step; stage?: number }): ComponentChildren {
  const { look, technique, reasoning, effect } = step.explanation;
  return (
    <dl class="wb-stages">
      {[look, technique, reasoning, effect].slice(0, stage + 1).map((text, at) => (
        <div key={at}>
          <dt>{STAGES[at]}</dt>
          <dd>{sentence(text)}</dd>
        </div>
      ))}
    </dl>
  );
}

function dismiss(): void {
  job.last.value = undefined;
  stage.value = 0;
}

/** One button leads through every stage, so that focus stays on it. */
function onward(): unknown {
  const it = hint.value;
  if (it?.kind === "step" && stage.value < NEXT.length) return stage.value++;
  dismiss();
  if (it?.kind === "step") return applyStep(it.step, it.candidates);
  return job.run(position.value, (api) => api.hint(played.value));
}

export function Hints(): ComponentChildren {
  const [it, words] = [hint.value, useRef<HTMLDivElement>(null)];
  useEffect(() => it && reveal(words.current), [it, stage.value]);
  return (
    <Section title="Hints">
      <Row>
        <Button primary onClick={onward}>
          {it?.kind === "step" ? (NEXT[stage.value] ?? "Apply this step") : "Get a hint"}
        </Button>
        {it && <Button onClick={dismiss}>Dismiss</Button>}
      </Row>
      <div role="status" ref={words}>
        {it?.kind === "step" ? (
          <Explanation step={it.step} stage={stage.value} />
        ) : (
          it && ("message" in it ? sentence(it.message) : ENDINGS[it.kind])
        )}
      </div>
      <Running job={job} />
      <Row>
        <Button onClick={fillCandidates}>Fill candidates</Button>
        <Button onClick={cleanNotes}>Clean notes</Button>
      </Row>
    </Section>
  );
}
