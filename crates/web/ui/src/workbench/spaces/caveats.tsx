// Where the board shows something other than what is enforced.

import type { ComponentChildren } from "preact";
import { sentence } from "../../shared/words";
import { Button, Row, Section } from "../controls/basics";
import type { Lookalike } from "../engine/types";
import { lookalikeInWords, lookalikes, unenforced, withRules } from "../model/drawn";
import { edit } from "../model/setting";
import { puzzle, view } from "../model/state";

function enforce(it: Lookalike): void {
  edit(withRules(puzzle.value, [it], lookalikes.value), `now enforced: ${lookalikeInWords(it, puzzle.value)}`);
}

export function Caveats(): ComponentChildren {
  const [{ jumps }, { solution }] = [view.value, puzzle.value];
  if (!unenforced.value && jumps.length === 0) return null;
  const judge = solution ? "The stored solution judges a full grid." : "There is no stored solution to judge them by.";
  return (
    <Section title="Drawn, and not enforced">
      {jumps.map((it) => (
        <p key={it} class="wb-trouble">
          {sentence(it)}
        </p>
      ))}
      {unenforced.value && <p>{`Conflicts and hints ignore the ${unenforced.value}. ${judge}`}</p>}
      {lookalikes.value
        .filter((it) => it.clues.length > 0)
        .map((it) => (
          <Row key={it.drawings.join()}>
            <p>{`The stored solution obeys the ${lookalikeInWords(it, puzzle.value)}.`}</p>
            <Button once label={`Enforce the ${lookalikeInWords(it, puzzle.value)}`} onClick={() => enforce(it)}>
              Enforce
            </Button>
          </Row>
        ))}
    </Section>
  );
}
