import { signal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { textOf } from "../shared/file-text";
import { sentence } from "../shared/words";
import { Button, Lines, Row } from "./controls/basics";
import { Check, FileButton, Text } from "./controls/fields";
import { Thumbnail } from "./controls/thumbnail";
import { formatInWords, inPlainWords, plainCause } from "./engine/plain";
import { quick, registry } from "./engine/quick";
import type { Import, Lookalike, Puzzle } from "./engine/types";
import { lookalikeInWords, withRules } from "./model/drawn";
import { hasBoxes } from "./model/setting";
import { open } from "./model/state";
import { newWork } from "./model/work";

const MAX_FILE_BYTES = 2 * 2 ** 20;
const PARTS = [
  ["rules", "Rules that the solver enforces"],
  ["drawings", "Drawings and fog, which the solver does not read"],
  ["metadata", "Metadata kept"],
  ["warnings", "Warnings"],
] as const;

/** The source, and what has been chosen about it. */
const input = signal<{ text: string; file?: File; keepsProgress?: boolean; enforced?: readonly number[] }>({
  text: "",
});

/** In f-puzzles, entries are mostly what the setter left behind while testing, and would spoil the solve. */
const usuallyKeepsProgress = ({ preview }: Import): boolean => preview.format !== "fpuzzles";

/** The puzzle as it is opened. */
export function imported(read: Import, keepsProgress = usuallyKeepsProgress(read)): Puzzle {
  const { size, regions, progress } = read.puzzle;
  return {
    ...read.puzzle,
    regions: regions === "boxes" && !hasBoxes(size) ? "none" : regions,
    progress: keepsProgress ? progress : undefined,
  };
}

/** The engine lists a rule by its id, as in `killer: 5`. */
function lineInWords(line: string): string {
  const name = (id: string): string => registry.kinds.find((it) => it.id === id)?.name ?? id;
  return inPlainWords(line.replace(/[a-z-]+(?=: \d+$)/, name));
}

interface Reading {
  read: Import;
  /** With no progress, which could be the answer. */
  bare: Puzzle;
  lookalikes: Lookalike[];
}

function Choices({ read, lookalikes }: Reading): ComponentChildren {
  const { keepsProgress = usuallyKeepsProgress(read), enforced = [] } = input.value;
  const choose = (change: Partial<typeof input.value>): void => {
    input.value = { ...input.value, ...change };
  };
  return (
    <>
      {read.puzzle.progress && (
        <Check
          label="Keep the digits and notes that were entered in it"
          value={keepsProgress}
          onChange={(isOn) => choose({ keepsProgress: isOn })}
        />
      )}
      {lookalikes.map(
        (it, at) =>
          it.clues.length > 0 && (
            <Check
              key={at}
              label={`Enforce the ${lookalikeInWords(it, read.puzzle)}, which the stored solution obeys`}
              value={enforced.includes(at)}
              onChange={(isOn) =>
                choose({ enforced: isOn ? [...enforced, at] : enforced.filter((other) => other !== at) })
              }
            />
          ),
      )}
    </>
  );
}

/** Gives the dialog something to preview. */
export async function preview(source: string | File): Promise<void> {
  if (typeof source === "string") input.value = { text: source };
  else input.value = { text: source.size > MAX_FILE_BYTES ? "" : await textOf(source), file: source };
}

/** Shows what an import would become. Nothing changes until it is accepted. */
export function Importing({ onDone }: { onDone(): void }): ComponentChildren {
  const [text, file] = [useComputed(() => input.value.text), useComputed(() => input.value.file)];
  const { reading, fault } = useComputed((): { reading?: Reading; fault?: string } => {
    try {
      if (file.value && file.value.size > MAX_FILE_BYTES)
        throw new Error("it is over the limit of 2 MiB; check that it is one puzzle");
      if (!text.value.trim() && !file.value) return {};
      const read = quick.importText(text.value);
      return { reading: { read, bare: imported(read, false), lookalikes: quick.lookalikes(read.puzzle) } };
    } catch (error) {
      return { fault: `${file.value ? `cannot read ${file.value.name}: ` : ""}${plainCause(error)}` };
    }
  }).value;
  const read = reading?.read;
  const accept = (): void => {
    if (!reading) return;
    const { keepsProgress, enforced = [] } = input.value;
    const chosen = reading.lookalikes.filter((_, at) => enforced.includes(at));
    open(newWork(quick.validate(withRules(imported(reading.read, keepsProgress), chosen, reading.lookalikes))), "Play");
    onDone();
  };
  return (
    <>
      <Text
        label="A grid, JSON, or a link from SudokuPad, f-puzzles or Penpa+"
        rows={4}
        value={input.value.text}
        onChange={preview}
      />
      <Row>
        <FileButton label="Choose a file" onFile={preview} />
        <Button primary off={!read} onClick={accept}>
          Open this puzzle
        </Button>
      </Row>
      {reading && <Choices {...reading} />}
      <div role="status" class="wb-column">
        {fault && <p class="wb-trouble">{sentence(fault)}</p>}
        {reading && (
          <Row>
            <Thumbnail puzzle={reading.bare} />
            <p>{`This is ${formatInWords(reading.read.preview.format)}.`}</p>
          </Row>
        )}
        {read &&
          PARTS.map(([part, heading]) => (
            <div key={part}>
              <h3>{heading}</h3>
              <Lines
                lines={
                  read.preview[part].length > 0
                    ? read.preview[part].map(part === "metadata" ? String : lineInWords)
                    : ["none"]
                }
              />
            </div>
          ))}
      </div>
    </>
  );
}
