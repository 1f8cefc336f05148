import { signal, useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { causeOf } from "../shared/checks";
import { textOf } from "../shared/file-text";
import { sentence } from "../shared/words";
import { Button, Lines, Row } from "./controls/basics";
import { FileButton, Text } from "./controls/fields";
import { Thumbnail } from "./controls/thumbnail";
import { quick } from "./engine/quick";
import type { Import } from "./engine/types";
import { open } from "./model/state";
import { newWork } from "./model/work";

const MAX_FILE_BYTES = 2 * 2 ** 20;
const PARTS = [
  ["rules", "Rules that the solver enforces"],
  ["drawings", "Drawings kept, and not enforced"],
  ["metadata", "Metadata kept"],
  ["warnings", "Warnings"],
] as const;

const input = signal<{ text: string; file?: File }>({ text: "" });

/** Gives the dialog something to preview. */
export async function preview(source: string | File): Promise<void> {
  if (typeof source === "string") input.value = { text: source };
  else input.value = { text: source.size > MAX_FILE_BYTES ? "" : await textOf(source), file: source };
}

/** Shows what an import would become. Nothing changes until it is accepted. */
export function Importing({ onDone }: { onDone(): void }): ComponentChildren {
  const { read, fault } = useComputed((): { read?: Import; fault?: string } => {
    const { text, file } = input.value;
    try {
      if (file && file.size > MAX_FILE_BYTES)
        throw new Error("it is over the limit of 2 MiB; check that it is one puzzle");
      return text.trim() || file ? { read: quick.importText(text) } : {};
    } catch (error) {
      return { fault: `${file ? `cannot read ${file.name}: ` : ""}${causeOf(error)}` };
    }
  }).value;
  const accept = (): void => {
    if (read) open(newWork(read.puzzle), "Play");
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
      <div role="status" class="wb-column">
        {fault && <p class="wb-trouble">{sentence(fault)}</p>}
        {read && (
          <Row>
            <Thumbnail puzzle={read.puzzle} />
            <p>{`Read as ${read.preview.format}.`}</p>
          </Row>
        )}
        {read &&
          PARTS.map(([part, heading]) => (
            <div key={part}>
              <h3>{heading}</h3>
              <Lines lines={read.preview[part].length > 0 ? read.preview[part] : ["none"]} />
            </div>
          ))}
      </div>
      <Row>
        <FileButton label="Choose a file" onFile={preview} />
        <Button primary off={!read} onClick={accept}>
          Open this puzzle
        </Button>
      </Row>
    </>
  );
}
