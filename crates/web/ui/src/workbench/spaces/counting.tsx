// The exact solver's answer in words, for the quick check and for the full count.

import type { ComponentChildren } from "preact";
import { counted } from "../../shared/words";
import { figure, Lines } from "../controls/basics";
import { GUESSES, Running, Stale, tally } from "../controls/running";
import type { Job } from "../engine/job";
import type { Count, Difference } from "../engine/types";
import { spelled } from "../model/marks";
import { isCellInView, isVeiled, subject } from "../model/state";

function countInWords({ verdict, count, exact }: Count): string {
  if (verdict === "0") return "No solution.";
  if (verdict === "1") return "Exactly one solution.";
  if (verdict === "many") return `${exact ? "Exactly" : "At least"} ${figure(count)} solutions.`;
  return `Unknown: the search reached its limit, with ${count === 0 ? "no solution" : "one solution"} found so far.`;
}

export function Differences({ differences }: { differences: Difference[] }): ComponentChildren {
  const cells = differences
    .filter((it) => isCellInView(it.cell))
    .map(({ cell, digits }) => `${cell} (${spelled(digits, " or ")})`);
  return (
    cells.length > 0 && (
      <details>
        <summary>{`Two of them differ in ${counted(cells.length, "cell")}${isVeiled.value ? " in view" : ""}`}</summary>
        <Lines lines={[cells.join(", ")]} />
      </details>
    )
  );
}

export function CountResult({ job }: { job: Job<Count> }): ComponentChildren {
  const last = job.finished(subject.value);
  return (
    <>
      <Running job={job} subject={subject.value} effort={GUESSES} />
      <div role="status">
        <Stale job={job} subject={subject.value} />
        {last && (
          <p>
            <strong>{countInWords(last.value)}</strong>{" "}
            {!isVeiled.value && (
              <span class="soft">{`${tally(last.value.nodes, GUESSES)}, ${last.seconds.toFixed(2)} s.`}</span>
            )}
          </p>
        )}
      </div>
      {last && <Differences differences={last.value.differences} />}
    </>
  );
}
