import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, sentence } from "../../shared/words";
import { differenceFlags, flagged, type Overlay, stepOverlay } from "../board/overlay";
import { Button, bind, bindKey, Choice, Lines, Row, Running, Section, Stale, Text, Whole } from "../controls";
import { Job } from "../engine/job";
import { quick } from "../engine/quick";
import type { Count, Judgement, Path } from "../engine/types";
import { puzzle, say, subject } from "../model/state";
import { CountResult } from "./counting";
import { ratingInWords, usageInWords } from "./generate";
import { Explanation } from "./hint";

const counter = new Job<Count>();
const solver = new Job<Path>();
const limits = signal({ solutions: 10_000, nodes: 20_000_000 });
const claim = signal("");
const judged = signal<Judgement & { subject: string }>();
/** Which result the board shows, and which of its steps or solutions. */
const shown = signal<{ what: "count" | "path" | "claim"; at: number }>({ what: "path", at: 0 });

function show(what: typeof shown.value.what, at = 0): void {
  shown.value = { what, at };
}

const judgement = (): Judgement | undefined => (judged.value?.subject === subject.value ? judged.value : undefined);

export function solveOverlay(): Overlay {
  const [{ what, at }, count, path, claimed] = [
    shown.value,
    counter.about(subject.value),
    solver.about(subject.value),
    judgement(),
  ];
  if (what === "count" && count) {
    const digits = count.solutions[at];
    return { position: digits && { digits }, flags: differenceFlags(count.differences) };
  }
  if (what === "claim" && claimed) {
    const flags = claimed.violations.flatMap((it) => flagged(it.cells, "fault", it.message));
    const digits = claimed.digits.map((it) => (it <= puzzle.value.size ? it : 0));
    return { position: { digits }, flags, clues: claimed.violations.flatMap((it) => it.clue ?? []) };
  }
  if (what !== "path" || !path) return {};
  const faults = { flags: flagged("cells" in path.ending ? path.ending.cells : [], "fault", "in the contradiction") };
  return { ...(path.steps[at] ? stepOverlay(path.steps[at]) : faults), position: path.positions[at] };
}

function endingInWords({ ending, steps, verdict, rating }: Path): string {
  const length = counted(steps.length, "step");
  if (ending.kind === "solved") return `Solved by logic in ${length}. ${ratingInWords(rating)}`;
  if (ending.kind === "contradiction") return sentence(`a contradiction after ${length}: ${ending.message}`);
  const solutions = {
    "0": "It has no solution",
    "1": "It has one solution",
    many: "It has several solutions",
    unknown: "How many solutions it has is unknown",
  };
  return `Logic stalls after ${length}. ${solutions[verdict]}.`;
}

function Steps({ path }: { path: Path }): ComponentChildren {
  const [at, last] = [shown.value.what === "path" ? shown.value.at : 0, path.steps.length];
  const steps = path.steps.map(({ explanation, grade }, index) => ({
    id: String(index),
    name: `${index + 1}. ${explanation.technique} (${grade})`,
  }));
  return (
    <>
      <Choice
        label="Step"
        options={[...steps, { id: String(last), name: "The end" }]}
        value={String(at)}
        onChange={(it) => show("path", Number(it))}
      />
      <Row>
        <Button off={at === 0} onClick={() => show("path", at - 1)}>
          Previous step
        </Button>
        <Button off={at === last} onClick={() => show("path", at + 1)}>
          Next step
        </Button>
      </Row>
      <div role="status">{path.steps[at] && <Explanation step={path.steps[at]} />}</div>
      <p class="soft">{usageInWords(path.rating)}</p>
    </>
  );
}

function claimInWords({ violations, digits }: Judgement): string {
  if (violations.length > 0) return "It is not a solution:";
  return digits.includes(0)
    ? "It breaks no rule so far, but has empty cells."
    : "It is a solution: it keeps every rule.";
}

export function Solve(): ComponentChildren {
  const [path, claimed, { solutions, nodes }] = [solver.about(subject.value), judgement(), limits.value];
  const count = async (): Promise<void> => {
    if (await counter.run(subject.value, (api, listen) => api.count(puzzle.value, solutions, nodes, listen)))
      show("count");
  };
  const solve = async (): Promise<void> => {
    if (await solver.run(subject.value, (api, listen) => api.path(puzzle.value, listen))) show("path");
  };
  const judge = (): void => {
    judged.value = undefined;
    judged.value = { ...quick.judge(puzzle.value, claim.value), subject: subject.value };
    show("claim");
    say("");
  };
  return (
    <>
      <Section title="Logical path">
        <Row>
          <Button primary onClick={solve}>
            Solve by logic
          </Button>
        </Row>
        <Running job={solver} effort="steps" />
        <div role="status">
          <Stale job={solver} subject={subject.value} />
          {path && endingInWords(path)}
        </div>
        {path && <Steps path={path} />}
      </Section>
      <Section title="Exact count">
        <Row>
          <Whole label="Count up to" least={2} {...bindKey(limits, "solutions")} />
          <Whole label="Guesses allowed" {...bindKey(limits, "nodes")} />
        </Row>
        <Row>
          <Button onClick={count}>Count solutions</Button>
          {counter.about(subject.value)?.solutions.map((_, at) => (
            <Button
              key={at}
              pressed={shown.value.what === "count" && shown.value.at === at}
              onClick={() => show("count", at)}
            >{`Solution ${at + 1}`}</Button>
          ))}
        </Row>
        <CountResult job={counter} />
      </Section>
      <Section title="A claimed solution">
        <Text label="Its digits, row by row" rows={3} most={10_000} {...bind(claim)} />
        <Row>
          <Button onClick={judge}>Judge it</Button>
        </Row>
        <div role="status">
          {claimed && <strong>{claimInWords(claimed)}</strong>}
          <Lines lines={claimed?.violations.map((it) => sentence(it.message)) ?? []} />
        </div>
      </Section>
    </>
  );
}
