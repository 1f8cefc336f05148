// The open puzzle as a level for a plan, with whatever would make it a bad one.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { download } from "../../shared/download";
import { sentence } from "../../shared/words";
import { Button, Lines, Row } from "../controls/basics";
import { Job } from "../engine/job";
import { registry } from "../engine/quick";
import type { Count, Verdict } from "../engine/types";
import { unenforced } from "../model/drawn";
import { puzzle, subject, view } from "../model/state";

const VERDICTS: Record<Verdict, string> = {
  "1": "It has exactly one solution.",
  "0": "It has no solution, so a plan will refuse it.",
  many: "It has several solutions, so a plan will refuse it.",
  unknown: "Whether it has exactly one solution is unknown: the search reached its limit.",
};

const check = new Job<Count>();

export function LevelFile({ name }: { name: string }): ComponentChildren {
  const [verdict, trouble] = [check.about(subject.value)?.verdict, check.troubleWith(subject.value)];
  useEffect(() => {
    if (!verdict)
      void check.run(subject.value, (api, listen) => api.count(puzzle.value, 2, registry.limits.checkNodes, listen));
    return () => check.cancel();
  }, [subject.value]);
  const warnings = view.value.jumps.map(sentence);
  if (unenforced.value) warnings.push(`A level does not enforce the ${unenforced.value}.`);
  return (
    <>
      <h3>Hand-made level</h3>
      <p>
        Put the file in <code>boards/</code> beside a plan, and place it there:
      </p>
      <pre class="wb-prose">{`[[curate]]\nlevel = 1\nboard_file = "boards/${name}.json"`}</pre>
      <Row>
        <Button once onClick={() => download(`${name}.json`, new Blob([`${JSON.stringify(puzzle.value, null, 2)}\n`]))}>
          Download as a level
        </Button>
      </Row>
      <div role="status" class="wb-verdict">
        <p class={verdict && verdict !== "1" ? "wb-trouble" : "soft"}>
          {verdict ? VERDICTS[verdict] : sentence(trouble ?? "counting its solutions")}
        </p>
        <div class="wb-trouble">
          <Lines lines={warnings} />
        </div>
      </div>
    </>
  );
}
