// Unsaved work that the autosave offers back.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Button, Row, Section } from "../controls/basics";
import { discard, MOST_OFFERS, type Offer, offers, restore } from "../library/autosave";
import { titleOf } from "../model/work";

/** The slots that were put off, and wait in the library. */
const putOff = signal<readonly string[]>([]);

const inWords = ({ saved, work }: Offer): string => `${titleOf(work.puzzle)}, ${new Date(saved).toLocaleString()}`;

/** The newest offer, above every workspace. */
export function Recovery(): ComponentChildren {
  const [offer, ...others] = offers.value.filter((it) => !putOff.value.includes(it.slot));
  const later = (): void => {
    putOff.value = offers.value.map((it) => it.slot);
  };
  return (
    <div role="status" class="wb-offers">
      {offer && (
        <Row>
          <p>{`Unsaved work: ${inWords(offer)}${others.length > 0 ? `, and ${others.length} more in the library` : ""}.`}</p>
          <Button primary onClick={() => restore(offer)}>
            Restore
          </Button>
          <Button onClick={() => discard(offer)}>Discard</Button>
          <Button onClick={later}>Later</Button>
        </Row>
      )}
    </div>
  );
}

export function UnsavedWork(): ComponentChildren {
  return (
    offers.value.length > 0 && (
      <Section title={`Unsaved work (${offers.value.length})`} folded>
        <p class="soft">{`The newest ${MOST_OFFERS} are kept. To keep one for good, restore it and save it.`}</p>
        {offers.value.map((it) => (
          <Row key={it.slot}>
            <p>{inWords(it)}</p>
            <Button label={`Restore ${titleOf(it.work.puzzle)}`} onClick={() => restore(it)}>
              Restore
            </Button>
            <Button label={`Discard ${titleOf(it.work.puzzle)}`} onClick={() => discard(it)}>
              Discard
            </Button>
          </Row>
        ))}
      </Section>
    )
  );
}
