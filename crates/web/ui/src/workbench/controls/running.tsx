import type { ComponentChildren } from "preact";
import { sentence } from "../../shared/words";
import type { Job } from "../engine/job";
import { Button, figure, Row } from "./basics";

/** A job's progress with a way to cancel it, and why its last run gave nothing. */
export function Running<T>({ job, effort }: { job: Job<T>; effort?: string }): ComponentChildren {
  const [headway, trouble] = [job.headway.value, job.trouble.value];
  return (
    <>
      {headway && (
        <Row>
          <progress
            aria-label="Progress"
            max={headway.planned || undefined}
            value={headway.planned ? headway.done : undefined}
          />
          <span class="soft">{effort && `${figure(headway.effort)} ${effort}`}</span>
          <Button onClick={() => job.cancel()}>Cancel</Button>
        </Row>
      )}
      <p role="status" class="wb-trouble">
        {trouble && sentence(trouble)}
      </p>
    </>
  );
}

export function Stale<T>({ job, subject }: { job: Job<T>; subject: string }): ComponentChildren {
  return job.last.value && !job.about(subject) && <p class="wb-trouble">Out of date: the puzzle has changed since.</p>;
}
