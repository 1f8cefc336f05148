import type { ComponentChildren } from "preact";
import { sentence } from "../../shared/words";
import type { Job } from "../engine/job";
import { Button, figure, Row } from "./basics";

/** A unit of work, as one and as many. */
type Unit = readonly [one: string, many: string];

export const GUESSES: Unit = ["guess", "guesses"];

export const tally = (count: number, [one, many]: Unit): string => `${figure(count)} ${count === 1 ? one : many}`;

interface Props<T> {
  job: Job<T>;
  subject: string;
}

/** A job's progress with a way to cancel it, and why its last run gave nothing. */
export function Running<T>({ job, subject, effort }: Props<T> & { effort?: Unit }): ComponentChildren {
  const [headway, trouble] = [job.headway.value, job.troubleWith(subject)];
  return (
    <>
      {headway && (
        <Row>
          <progress
            aria-label="Progress"
            max={headway.planned || undefined}
            value={headway.planned ? headway.done : undefined}
          />
          <span class="soft">{effort && tally(headway.effort, effort)}</span>
          <Button onClick={() => job.cancel()}>Cancel</Button>
        </Row>
      )}
      <p role="status" class="wb-trouble">
        {trouble && sentence(trouble)}
      </p>
    </>
  );
}

/** Stands where a result was, once the puzzle has changed. */
export function Stale<T>({ job, subject }: Props<T>): ComponentChildren {
  return job.isOutdated(subject) && <p class="wb-trouble">Out of date: the puzzle has changed since.</p>;
}
