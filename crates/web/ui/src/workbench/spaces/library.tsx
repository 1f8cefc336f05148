import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { download } from "../../shared/download";
import { counted } from "../../shared/words";
import { Button, Row, Section } from "../controls/basics";
import { bind, bindKey, Check, Choice, FileButton, Text } from "../controls/fields";
import { Thumbnail } from "../controls/thumbnail";
import { quick } from "../engine/quick";
import { importLibrary, libraryFile } from "../library/file";
import * as library from "../library/projects";
import { DAYS_IN_BIN, isOnlyInMemory, storeFault, watch } from "../library/store";
import { open } from "../model/state";
import { newWork, titleOf } from "../model/work";
import { Bin, UnsavedWork } from "./recovery";

const EXAMPLES = Object.values(
  import.meta.glob("../../../../../../examples/puzzles/*.json", { eager: true, import: "default" }),
).map(quick.validate);

const SETTLE_MS = 250;

const filter = signal({ words: "", tag: "", completion: "all" });
const chosen = signal<readonly string[]>([]);

function matches({ work, tags, solved }: library.Project): boolean {
  const { words, tag, completion } = filter.value;
  const text = [titleOf(work.puzzle), work.puzzle.metadata?.author, ...tags].join(" ").toLowerCase();
  const hasWords = words
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.includes(word));
  return hasWords && (!tag || tags.includes(tag)) && completion !== (solved ? "unsolved" : "solved");
}

function Card({ project }: { project: library.Project }): ComponentChildren {
  const { id, work, solved, saved } = project;
  const [title, tags] = [titleOf(work.puzzle), useSignal(project.tags.join(", "))];
  const choose = (isOn: boolean): void => {
    chosen.value = isOn ? [...chosen.value, id] : chosen.value.filter((it) => it !== id);
  };
  useEffect(() => {
    tags.value = project.tags.join(", ");
  }, [project.tags.join()]);
  const saveTags = (): Promise<void> => library.retag(id, tags.value);
  return (
    <li class="panel wb-card" aria-label={title}>
      <Thumbnail puzzle={work.puzzle} />
      <div>
        <h2>{title}</h2>
        <p class="soft">{`${work.puzzle.size}x${work.puzzle.size}, ${solved ? "solved" : "unsolved"}. ${new Date(saved).toLocaleString()}`}</p>
        {storeFault.value && isOnlyInMemory(id) && <p class="wb-trouble">Kept only until this tab closes.</p>}
        <Row>
          <Text
            label="Tags, with commas"
            most={library.MAX_TAGS * (library.MAX_TAG_LENGTH + 2)}
            onEnter={saveTags}
            {...bind(tags)}
          />
          {tags.value !== project.tags.join(", ") && <Button onClick={saveTags}>Save tags</Button>}
        </Row>
        <Row>
          <Button primary label={`Open ${title}`} onClick={() => library.openProject(project)}>
            Open
          </Button>
          <Check label="Select" value={chosen.value.includes(id)} onChange={choose} />
        </Row>
      </div>
    </li>
  );
}

/** Lists the projects, and again once a run of changes from any tab is over. Returns the way to stop. */
function followProjects(): () => void {
  let timer = 0;
  void library.refresh();
  return watch("projects", () => {
    clearTimeout(timer);
    timer = window.setTimeout(library.refresh, SETTLE_MS);
  });
}

export function Library(): ComponentChildren {
  const [all, unreadable, confirms] = [library.projects.value, library.unreadable.value, useSignal(false)];
  const listed = all.filter(matches);
  const selected = listed.filter((it) => chosen.value.includes(it.id));
  const tags = [...new Set([...all.flatMap((it) => it.tags), filter.value.tag])].filter(Boolean).sort();
  const exportOf = (list: readonly unknown[]) => (): void => download("levelwright-library.json", libraryFile(list));
  const ask = (isOpen: boolean): void => {
    confirms.value = isOpen;
  };
  useEffect(followProjects, []);
  return (
    <>
      <div class="wb-column">
        <Section title="Find">
          <Row>
            <Text label="Search" {...bindKey(filter, "words")} />
            <Choice
              label="Tag"
              options={[{ id: "", name: "any" }, ...tags.map((id) => ({ id, name: id }))]}
              {...bindKey(filter, "tag")}
            />
            <Choice label="Completion" options={["all", "solved", "unsolved"]} {...bindKey(filter, "completion")} />
          </Row>
          <Check
            label="Select all that are listed"
            value={listed.length > 0 && selected.length === listed.length}
            onChange={(isOn) => {
              chosen.value = isOn ? listed.map((it) => it.id) : [];
            }}
          />
          <Row>
            <Button once off={selected.length === 0} onClick={exportOf(selected)}>
              Export selected
            </Button>
            <Button once off={selected.length === 0} onClick={() => library.duplicate(selected)}>
              Duplicate
            </Button>
            <Button off={selected.length === 0} onClick={() => ask(true)}>
              Delete
            </Button>
          </Row>
          <Row>
            <Button once onClick={exportOf([...all, ...unreadable])}>
              Export the library
            </Button>
            <FileButton label="Import a library" onFile={importLibrary} />
          </Row>
        </Section>
        <Section title="Examples" folded>
          <div class="wb-examples">
            {EXAMPLES.map((it) => (
              <button key={titleOf(it)} type="button" onClick={() => open(newWork(it), "Play")}>
                <Thumbnail puzzle={it} />
                {titleOf(it)}
              </button>
            ))}
          </div>
        </Section>
      </div>
      <div class="wb-column">
        <p role="status" class="soft">
          {all.length > 0
            ? `${listed.length} of ${counted(all.length, "project")}.`
            : "Nothing is saved yet. Save puts the open puzzle here."}
          {unreadable.length > 0 &&
            ` ${counted(unreadable.length, "record")} could not be read, and will be left alone.`}
        </p>
        <ol class="wb-cards">
          {listed.map((it) => (
            <Card key={it.id} project={it} />
          ))}
        </ol>
        <UnsavedWork />
        <Bin />
      </div>
      {confirms.value && (
        <Dialog title={`Delete ${counted(selected.length, "project")}?`} onClose={() => ask(false)}>
          <p class="wb-prose">{`${selected.map((it) => titleOf(it.work.puzzle)).join(", ")}. For ${DAYS_IN_BIN} days, what is deleted can be brought back.`}</p>
          <Row>
            <Button onClick={() => ask(false)}>Keep</Button>
            <Button once primary onClick={() => library.bin(selected).finally(() => ask(false))}>
              Move to Deleted
            </Button>
          </Row>
        </Dialog>
      )}
    </>
  );
}
