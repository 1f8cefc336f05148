// Unsaved work that the autosave offers back, and the bin.

import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Dialog } from "../../shared/dialog";
import { counted } from "../../shared/words";
import { Button, Row, Section } from "../controls/basics";
import { restore } from "../library/autosave";
import { destroyOffer, discard, discarded, MOST_OFFERS, type Offer, offers, undiscard } from "../library/offers";
import { binned, bringBack, destroy } from "../library/projects";
import { DAYS_IN_BIN } from "../library/store";
import { titleOf, type Work } from "../model/work";

/** The slots that were put off, and wait in the library. */
const putOff = signal<readonly string[]>([]);
const lastDiscarded = signal<string>();

function inWords({ saved, work }: { saved: string; work: Pick<Work, "puzzle"> }): string {
  return `${titleOf(work.puzzle)}, ${new Date(saved).toLocaleString()}`;
}

function discardWithUndo(offer: Offer): Promise<void> {
  lastDiscarded.value = offer.slot;
  return discard(offer);
}

/** The newest offer, in the status line. */
export function Recovery(): ComponentChildren {
  const [offer, ...others] = offers.value.filter((it) => !putOff.value.includes(it.slot));
  const undoable = discarded.value.find((it) => it.slot === lastDiscarded.value);
  const later = (): void => {
    putOff.value = offers.value.map((it) => it.slot);
    lastDiscarded.value = undefined;
  };
  const more = others.length > 0 ? `, and ${others.length} more in the library` : "";
  return (
    <div role="status" class="wb-offers">
      {(offer || undoable) && (
        <Row>
          <p>
            {offer ? `Unsaved work: ${inWords(offer)}${more}.` : "Discarded. It waits under Deleted in the library."}
          </p>
          {undoable && (
            <Button once label="Undo the discard" onClick={() => undiscard(undoable)}>
              Undo
            </Button>
          )}
          {offer && (
            <>
              <Button once primary onClick={() => restore(offer)}>
                Restore
              </Button>
              <Button once onClick={() => discardWithUndo(offer)}>
                Discard
              </Button>
            </>
          )}
          <Button once onClick={later}>
            {offer ? "Later" : "Dismiss"}
          </Button>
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
            <Button once label={`Restore ${titleOf(it.work.puzzle)}`} onClick={() => restore(it)}>
              Restore
            </Button>
            <Button once label={`Discard ${titleOf(it.work.puzzle)}`} onClick={() => discardWithUndo(it)}>
              Discard
            </Button>
          </Row>
        ))}
      </Section>
    )
  );
}

/** Deleted projects and discarded work. */
export function Bin(): ComponentChildren {
  const confirms = useSignal(false);
  const ask = (isOpen: boolean): void => {
    confirms.value = isOpen;
  };
  const entries = [
    ...binned.value.map((it) => ({ key: it.id, it, back: () => bringBack(it) })),
    ...discarded.value.map((it) => ({ key: it.slot, it, back: () => undiscard(it) })),
  ];
  const empty = (): Promise<unknown> => {
    ask(false);
    return Promise.all([destroy(binned.value), ...discarded.value.map(destroyOffer)]);
  };
  return (
    entries.length > 0 && (
      <Section title={`Deleted (${entries.length})`} folded>
        <p class="soft">{`Each can be brought back for ${DAYS_IN_BIN} days.`}</p>
        {entries.map(({ key, it, back }) => (
          <Row key={key}>
            <p>{inWords(it)}</p>
            <Button once label={`Bring back ${titleOf(it.work.puzzle)}`} onClick={back}>
              Bring back
            </Button>
          </Row>
        ))}
        <Row>
          <Button onClick={() => ask(true)}>Empty now</Button>
        </Row>
        {confirms.value && (
          <Dialog title={`Delete ${counted(entries.length, "item")} for good?`} onClose={() => ask(false)}>
            <p>This cannot be undone.</p>
            <Row>
              <Button onClick={() => ask(false)}>Keep</Button>
              <Button primary onClick={empty}>
                Delete for good
              </Button>
            </Row>
          </Dialog>
        )}
      </Section>
    )
  );
}
