import { computed, signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted, sentence } from "../../shared/words";
import { differenceFlags, flagged, type Overlay, stepOverlay } from "../board/overlay";
import { Button, Lines, Row, Section } from "../controls/basics";
import { bind, bindKey, Choice, Text, Whole } from "../controls/fields";
import { Running, Stale } from "../controls/running";
import { Job } from "../engine/job";
import { quick } from "../engine/quick";
import type { Count, Judgement, Path } from "../engine/types";
import { isCellInView, isClueInView, puzzle, say, subject, unplayed } from "../model/state";
import { CountResult } from "./counting";
import { Explanation } from "./explanation";
import { Veil } from "./fog";
import { ratingInWords, usageInWords } from "./verdicts";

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

/** A path under fog is another path. */
const pathSubject = computed(() => subject.value + JSON.stringify(unplayed.value.fog));

const claimSubject = computed(() => subject.value + JSON.stringify([puzzle.value.solution, claim.value]));

/** Under fog, all that cannot be seen is one violation with no place. */
function judgement(): Judgement | undefined {
  if (judged.value?.subject !== claimSubject.value) return undefined;
  const { digits, strays, violations } = judged.value;
  const seen = violations.filter((it) => it.cells.every(isCellInView) && (it.clue === null || isClueInView(it.clue)));
  const unseen = { cells: [], clue: null, message: "it breaks a rule under the fog" };
  return { digits, strays, violations: seen.length === 0 && violations.length > 0 ? [unseen] : seen };
}

export function solveOverlay(): Overlay {
  const [{ what, at }, count, path, claimed] = [
    shown.value,
    counter.about(subject.value),
    solver.about(pathSubject.value),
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
  if (!rating || !verdict) return `Logic makes ${length} with what is in view. Lift the fog for the whole path.`;
  const supposed = steps.filter((it) => it.supposition).length;
  if (ending.kind === "solved" && supposed > 0)
    return `Solved in ${length}, with ${counted(supposed, "supposition")}. ${ratingInWords(rating)}`;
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

const stepShown = (): number => (shown.value.what === "path" ? shown.value.at : 0);

function Steps({ path }: { path: Path }): ComponentChildren {
  const [at, last] = [stepShown(), path.steps.length];
  const steps = path.steps.map(({ explanation, grade }, index) => ({
    id: String(index),
    name: `${index + 1}. ${explanation.technique} (${grade})`,
  }));
  return (
    <>
      <div role="status">{path.steps[at] && <Explanation step={path.steps[at]} />}</div>
      <Choice
        label="Step"
        options={[...steps, { id: String(last), name: "The end" }]}
        value={String(at)}
        onChange={(it) => show("path", Number(it))}
      />
      {path.rating && <p class="soft">{usageInWords(path.rating)}</p>}
    </>
  );
}

function claimInWords({ violations, digits, strays }: Judgement): string {
  if (violations.length > 0) return "It is not a solution:";
  if (strays > 0) return "It breaks no enforced rule, but it is not the stored solution.";
  return digits.includes(0)
    ? "It breaks no rule so far, but has empty cells."
    : `It is a solution: it keeps every ${puzzle.value.drawings && !puzzle.value.solution ? "enforced " : ""}rule.`;
}

export function Solve(): ComponentChildren {
  const [path, claimed, { solutions, nodes }] = [solver.about(pathSubject.value), judgement(), limits.value];
  const count = async (): Promise<void> => {
    if (await counter.run(subject.value, (api, listen) => api.count(puzzle.value, solutions, nodes, listen)))
      show("count");
  };
  const solve = async (): Promise<void> => {
    if (await solver.run(pathSubject.value, (api, listen) => api.path(unplayed.value, listen))) show("path");
  };
  const judge = (): void => {
    judged.value = undefined;
    judged.value = { ...quick.judge(puzzle.value, claim.value), subject: claimSubject.value };
    show("claim");
    say("");
  };
  return (
    <>
      <Veil />
      <Section title="Logical path">
        <Row>
          <Button primary onClick={solve}>
            Solve by logic
          </Button>
          {path && (
            <>
              <Button label="Previous step" off={stepShown() === 0} onClick={() => show("path", stepShown() - 1)}>
                Previous
              </Button>
              <Button
                label="Next step"
                off={stepShown() >= path.steps.length}
                onClick={() => show("path", stepShown() + 1)}
              >
                Next
              </Button>
            </>
          )}
        </Row>
        <Running job={solver} subject={pathSubject.value} effort={["step", "steps"]} />
        <div role="status">
          <Stale job={solver} subject={pathSubject.value} />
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
