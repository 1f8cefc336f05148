import type { ComponentChildren } from "preact";
import { sentence } from "../../shared/words";
import { STAGES } from "../board/overlay";
import type { Step } from "../engine/types";

const REASONING = 2;

/** What would follow from the digit that a step supposes. */
function Consequences({ step }: { step: Step }): ComponentChildren {
  const steps = step.supposition?.steps ?? [];
  return (
    steps.length > 0 && (
      <ol class="wb-lines">
        {steps.map((it, at) => (
          <li key={at}>
            {`${it.explanation.reasoning} ${it.explanation.effect}`}
            <Consequences step={it} />
          </li>
        ))}
      </ol>
    )
  );
}

/** A step in words, up to a stage. */
export function Explanation({ step, stage = STAGES.length }: { step: Step; stage?: number }): ComponentChildren {
  const { look, technique, reasoning, effect } = step.explanation;
  return (
    <dl class="wb-stages">
      {[look, technique, reasoning, effect].slice(0, stage + 1).map((text, at) => (
        <div key={at}>
          <dt>{STAGES[at]}</dt>
          <dd>
            {sentence(text)}
            {at === REASONING && <Consequences step={step} />}
          </dd>
        </div>
      ))}
    </dl>
  );
}
