import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { download } from "../shared/download";
import { classes, sentence } from "../shared/words";
import { Button, Row } from "./controls/basics";
import { bind, Check, Choice } from "./controls/fields";
import { Running } from "./controls/running";
import { Job } from "./engine/job";
import { plainCause } from "./engine/plain";
import { quick } from "./engine/quick";
import type { Puzzle } from "./engine/types";
import { played, puzzle } from "./model/state";
import { titleOf } from "./model/work";
import { LevelFile } from "./spaces/level";

const FORMATS = [
  { id: "share", name: "Share link" },
  { id: "json", name: "Levelwright JSON" },
  { id: "scl", name: "SudokuPad link" },
  { id: "scl-json", name: "SudokuPad JSON" },
  { id: "fpuzzles", name: "f-puzzles link" },
  { id: "text", name: "Plain grid" },
  { id: "tatham", name: "Towers game ID" },
];
const PICTURES = { svg: "image/svg+xml", png: "image/png", pdf: "application/pdf" };

const format = signal("share");
const withProgress = signal(false);
const painter = new Job<{ bytes: Uint8Array; unprintable: string }>();

function written(document: Puzzle): { text: string; refusal?: string } {
  try {
    const text = quick.exportText(document, format.value);
    return { text: format.value === "share" ? new URL(text, location.href).href : text };
  } catch (error) {
    return { text: "", refusal: sentence(plainCause(error)) };
  }
}

export function Exporting(): ComponentChildren {
  const news = useSignal({ words: "", about: "" });
  const document = withProgress.value ? played.value : puzzle.value;
  const name =
    titleOf(document)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  const { text, refusal } = written(document);
  const tell = (words: string): void => {
    news.value = { words, about: text };
  };

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      tell("Copied.");
    } catch {
      tell("This browser will not copy it. Select the text and copy it yourself.");
    }
  }
  async function paint(kind: string, type: string): Promise<void> {
    const made = await painter.run(JSON.stringify(document), (api) => api.picture(document, kind));
    if (!made) return;
    download(`${name}.${kind}`, new Blob([made.bytes as BlobPart], { type }));
    tell(made.unprintable && kind !== "svg" ? `The font lacks these, so they show as boxes: ${made.unprintable}` : "");
  }

  return (
    <>
      <Row>
        <Choice label="Format" options={FORMATS} {...bind(format)} />
        <Check label="Include progress" {...bind(withProgress)} />
      </Row>
      {!refusal && (
        <textarea
          readOnly
          rows={3}
          aria-label="Exported text"
          value={text}
          onFocus={(it) => it.currentTarget.select()}
        />
      )}
      <p role="status" class={classes("wb-news", refusal && "wb-trouble")}>
        {refusal ?? (news.value.about === text && news.value.words)}
      </p>
      {document.solution && <p class="soft">Links and JSON include the stored solution.</p>}
      <Row>
        <Button primary off={!text} onClick={copy}>
          Copy
        </Button>
        <Button
          once
          off={!text}
          onClick={() => download(`${name}.${format.value.endsWith("json") ? "json" : "txt"}`, new Blob([text]))}
        >
          Download
        </Button>
      </Row>
      <h3>Picture</h3>
      <Row>
        {Object.entries(PICTURES).map(([kind, type]) => (
          <Button key={kind} once onClick={() => paint(kind, type)}>
            {kind.toUpperCase()}
          </Button>
        ))}
      </Row>
      <LevelFile name={name} />
      <Running job={painter} subject={JSON.stringify(document)} />
    </>
  );
}
