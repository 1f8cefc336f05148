import { useComputed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { causeOf } from "../shared/checks";
import { sentence } from "../shared/words";
import { Button, FileButton, Lines, Row, Text, Thumbnail } from "./controls";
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

/** Shows what an import would become. Nothing changes until it is accepted. */
export function Importing({ onDone }: { onDone(): void }): ComponentChildren {
  const input = useSignal<{ text: string; file?: File }>({ text: "" });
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
  const take = async (file: File): Promise<void> => {
    input.value = { text: file.size > MAX_FILE_BYTES ? "" : await file.text(), file };
  };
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
        onChange={(text) => {
          input.value = { text };
        }}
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
        <FileButton label="Choose a file" onFile={take} />
        <Button primary off={!read} onClick={accept}>
          Open this puzzle
        </Button>
      </Row>
    </>
  );
}
