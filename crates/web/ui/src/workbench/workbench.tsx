// The setter's workbench. The player loads this, and all that it imports, only when it is opened.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { keepWorkbench } from "../on-demand";
import { route } from "../routes";
import { Bar } from "../screens/bar";
import { Dialog } from "../shared/dialog";
import { IconButton } from "../shared/icons";
import { isForThePage } from "../shared/keys";
import { classes, sentence } from "../shared/words";
import { Desk } from "./board/desk";
import { KEYS } from "./board/keys";
import type { Overlay } from "./board/overlay";
import { Stage } from "./board/stage";
import { Button, Row, reporting } from "./controls/basics";
import { quick } from "./engine/quick";
import { Exporting } from "./exporting";
import { Importing, imported, preview } from "./importing";
import { autosaveStatus, startAutosave } from "./library/autosave";
import { save } from "./library/projects";
import { storeFault } from "./library/store";
import * as state from "./model/state";
import { newWork, titleOf } from "./model/work";
import { Generate } from "./spaces/generate";
import { Helpers, helpersOverlay } from "./spaces/helpers";
import { hintOverlay } from "./spaces/hint";
import { Library } from "./spaces/library";
import { Play } from "./spaces/play";
import { Recovery } from "./spaces/recovery";
import { SetSpace, setOverlay } from "./spaces/set";
import { Solve, solveOverlay } from "./spaces/solve";
import "./styles/frame.css";
import "./styles/controls.css";
import "./styles/table.css";
import "./styles/phone.css";
import "./styles/marks.css";

/** A workspace with an overlay has the board. */
const SPACES: Record<state.Space, { Panel(): ComponentChildren; overlay?(): Overlay }> = {
  Play: { Panel: Play, overlay: hintOverlay },
  Set: { Panel: SetSpace, overlay: setOverlay },
  Generate: { Panel: Generate },
  Solve: { Panel: Solve, overlay: solveOverlay },
  Helpers: { Panel: Helpers, overlay: helpersOverlay },
  Library: { Panel: Library },
};

void startAutosave();
// Without a service worker, or room for its cache, the workbench still works online.
navigator.serviceWorker?.ready.then(() => keepWorkbench()).catch(() => undefined);

/** Opens the puzzle in `#puzzle=…` or `#/workbench/BOARD`, and takes it off the address so a reload offers the autosave. */
function openAddress([section = "", board]: string[]): void {
  const text = section === "workbench" ? board : `#${section}`;
  if (text === undefined) return;
  if (state.attempt(() => state.open(newWork(imported(quick.importText(text))), "Play")))
    history.replaceState(null, "", "#/workbench");
}

/** Ctrl S saves, and whatever is pasted or dropped on the page is imported. Returns the way to stop. */
function listenToPage(startImport: (source: string | File) => unknown): () => void {
  const listening = new AbortController();
  const take = (event: Event, data: DataTransfer | null): void => {
    const source = data?.files[0] ?? (isForThePage(event) && data?.getData("text"));
    if (!source) return;
    event.preventDefault();
    void reporting(() => startImport(source));
  };
  const saveByKey = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || event.altKey || event.key.toLowerCase() !== "s") return;
    event.preventDefault();
    if (!event.repeat) void reporting(save);
  };
  addEventListener("paste", (event) => take(event, event.clipboardData), listening);
  addEventListener("drop", (event) => take(event, event.dataTransfer), listening);
  addEventListener("dragover", (event) => event.preventDefault(), listening);
  addEventListener("keydown", saveByKey, listening);
  return () => listening.abort();
}

function Workspace(): ComponentChildren {
  const space = state.space.value;
  const { Panel, overlay } = SPACES[space];
  // A puzzle opened from far down a list would otherwise start with its board out of view.
  useLayoutEffect(() => void scrollTo(0, 0), [space]);
  if (!overlay)
    return (
      <div class="wb-lists">
        <Panel />
      </div>
    );
  const takesEntries = space !== "Solve" && state.replayAt.value === undefined;
  return (
    <div class="wb-table">
      <Stage overlay={overlay()} />
      <div class="wb-side">
        {takesEntries && <Desk />}
        <div class="wb-column">
          <Panel />
        </div>
      </div>
    </div>
  );
}

/** All that comes unasked shares this one line, whose height never changes. */
function Status(): ComponentChildren {
  const [{ text, isTrouble }, fault] = [state.message.value, storeFault.value];
  return (
    <div class="wb-status">
      <p role="status" class={classes(isTrouble && "wb-trouble")}>
        {text || (state.hypothesis.value && `Playing on ${state.hypothesis.value}.`)}
      </p>
      <p role="alert" class="wb-trouble">
        {fault && sentence(`${fault}. Export your work`)}
      </p>
      <Recovery />
      <p class={classes("wb-autosave", fault ? "wb-trouble" : "soft")}>{`Autosave: ${autosaveStatus.value}`}</p>
    </div>
  );
}

export function Workbench(): ComponentChildren {
  const dialog = useSignal<"Import" | "Export" | "Keys">();
  const show = (name?: typeof dialog.value) => (): void => {
    state.scratchCursor.value = undefined;
    dialog.value = name;
  };
  const startImport = (source: string | File): Promise<void> => preview(source).then(show("Import"));
  useLayoutEffect(() => listenToPage(startImport), []);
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
            <Button once onClick={() => state.open(newWork(state.BLANK), "Set")}>
              New
            </Button>
            <Button onClick={() => startImport("")}>Import</Button>
            <Button onClick={show("Export")}>Export</Button>
            <Button once primary={state.isUnsaved.value} onClick={save}>
              Save
            </Button>
          </Row>
        </div>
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
