// The setter's workbench. The player loads this, and all that it imports, only when it is opened.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { route } from "../routes";
import { Bar } from "../screens/bar";
import { Dialog } from "../shared/dialog";
import { IconButton } from "../shared/icons";
import { classes } from "../shared/words";
import { Desk } from "./board/desk";
import { KEYS } from "./board/keys";
import type { Overlay } from "./board/overlay";
import { Stage } from "./board/stage";
import { Button, Row, Section } from "./controls";
import { quick } from "./engine/quick";
import { Exporting } from "./exporting";
import { Importing } from "./importing";
import { autosaveStatus, discard, offers, restore, startAutosave } from "./library/autosave";
import { save } from "./library/projects";
import { storeFault } from "./library/store";
import * as state from "./model/state";
import { newWork, titleOf } from "./model/work";
import { keepOffline } from "./offline";
import { Generate } from "./spaces/generate";
import { Helpers, helpersOverlay } from "./spaces/helpers";
import { hintOverlay } from "./spaces/hint";
import { Library } from "./spaces/library";
import { Play } from "./spaces/play";
import { qualityOverlay } from "./spaces/quality";
import { SetSpace } from "./spaces/set";
import { Solve, solveOverlay } from "./spaces/solve";
import "./styles/frame.css";
import "./styles/marks.css";

/** A workspace with an overlay has the board. */
const SPACES: Record<state.Space, { Panel(): ComponentChildren; overlay?(): Overlay }> = {
  Play: { Panel: Play, overlay: hintOverlay },
  Set: { Panel: SetSpace, overlay: qualityOverlay },
  Generate: { Panel: Generate },
  Solve: { Panel: Solve, overlay: solveOverlay },
  Helpers: { Panel: Helpers, overlay: helpersOverlay },
  Library: { Panel: Library },
};

void startAutosave();
// Without a service worker, or room for its cache, the workbench still works online.
keepOffline().catch(() => undefined);

/** Opens the puzzle in `#puzzle=…` or `#/workbench/BOARD`, and takes it off the address so a reload offers the autosave. */
function openAddress([section = "", board]: string[]): void {
  const text = section === "workbench" ? board : `#${section}`;
  if (text === undefined) return;
  if (state.attempt(() => state.open(newWork(quick.importText(text).puzzle), "Play")))
    history.replaceState(null, "", "#/workbench");
}

function Recovery(): ComponentChildren {
  const [offer, ...others] = offers.value;
  return (
    <div role="status" class="wb-offers">
      {offer && (
        <Row>
          <p>{`Unsaved work from ${new Date(offer.saved).toLocaleString()}: ${titleOf(offer.work.puzzle)}${others.length > 0 ? `, and ${others.length} more` : ""}.`}</p>
          <Button primary onClick={() => restore(offer)}>
            Restore
          </Button>
          <Button onClick={() => discard(offer)}>Discard</Button>
        </Row>
      )}
    </div>
  );
}

function Veil(): ComponentChildren {
  return (
    <Section title="This puzzle has fog">
      <p>Setting or solving it shows what the fog hides. In Play the fog stays.</p>
      <Row>
        <Button
          primary
          onClick={() => {
            state.fogLifted.value = true;
          }}
        >
          Lift the fog
        </Button>
      </Row>
    </Section>
  );
}

function Workspace(): ComponentChildren {
  const space = state.space.value;
  const { Panel, overlay } = SPACES[space];
  if (!overlay)
    return (
      <div class="wb-lists">
        <Panel />
      </div>
    );
  const isVeiled = state.isVeiled.value && !state.showsPlay.value;
  const takesEntries = space !== "Solve" && !isVeiled && state.replayAt.value === undefined;
  return (
    <div class="wb-table">
      <Stage overlay={isVeiled ? {} : overlay()} />
      <div class="wb-side">
        {takesEntries && <Desk />}
        <div class="wb-column">{isVeiled ? <Veil /> : <Panel />}</div>
      </div>
    </div>
  );
}

function Status(): ComponentChildren {
  const [{ text, isTrouble }, fault] = [state.message.value, storeFault.value];
  return (
    <div class="wb-status">
      <p role="status" class={classes(isTrouble && "wb-trouble")}>
        {text}
      </p>
      <p class={fault ? "wb-trouble" : "soft"}>{`Autosave: ${autosaveStatus.value}`}</p>
      <p role="alert" class="wb-trouble">
        {fault && `Nothing can be kept past this tab, as ${fault}. Export your work.`}
      </p>
    </div>
  );
}

export function Workbench(): ComponentChildren {
  const dialog = useSignal<"Import" | "Export" | "Keys">();
  const show = (name?: typeof dialog.value) => (): void => {
    state.scratchCursor.value = undefined;
    dialog.value = name;
  };
  useLayoutEffect(() => openAddress(route.value), [route.value]);
  return (
    <div class="wb">
      <Bar title="Workbench" subtitle={titleOf(state.puzzle.value)} back="#/">
        <IconButton icon="help" label="Keys" onClick={show("Keys")} />
      </Bar>
      <main>
        <div class="wb-top">
          <nav aria-label="Workspaces">
            {state.SPACES.map((it) => (
              <button key={it} type="button" aria-current={it === state.space.value} onClick={() => state.goTo(it)}>
                {it}
              </button>
            ))}
          </nav>
          <Row>
            <Button onClick={() => state.open(newWork(state.BLANK), "Set")}>New</Button>
            <Button onClick={show("Import")}>Import</Button>
            <Button onClick={show("Export")}>Export</Button>
            <Button primary={state.isUnsaved.value} onClick={save}>
              Save
            </Button>
          </Row>
        </div>
        <Recovery />
        <Status />
        <Workspace />
      </main>
      {dialog.value && (
        <Dialog title={dialog.value} onClose={show()}>
          {dialog.value === "Import" && <Importing onDone={show()} />}
          {dialog.value === "Export" && <Exporting />}
          {dialog.value === "Keys" && (
            <dl class="keys">
              {KEYS.map(([keys, meaning]) => (
                <div key={keys}>
                  <dt>{keys}</dt>
                  <dd>{meaning}</dd>
                </div>
              ))}
            </dl>
          )}
        </Dialog>
      )}
    </div>
  );
}
