import { signal, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { causeOf } from "../shared/checks";
import { download } from "../shared/download";
import { sentence } from "../shared/words";
import { Button, Row } from "./controls/basics";
import { bind, Check, Choice } from "./controls/fields";
import { Running } from "./controls/running";
import { Job } from "./engine/job";
import { quick } from "./engine/quick";
import type { Puzzle } from "./engine/types";
import { played, puzzle } from "./model/state";
import { titleOf } from "./model/work";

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
    // The engine names formats as the command line does.
    const cause = causeOf(error)
      .replace(`the ${format.value} format`, "this format")
      .replace("json or share", "Levelwright JSON or a share link");
    return { text: "", refusal: sentence(cause) };
  }
}

export function Exporting(): ComponentChildren {
  const news = useSignal("");
  const document = withProgress.value ? played.value : puzzle.value;
  const name =
    titleOf(document)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  const { text, refusal } = written(document);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      news.value = "Copied.";
    } catch {
      news.value = "This browser will not copy it. Select the text and copy it yourself.";
    }
  }
  async function paint(kind: string, type: string): Promise<void> {
    const made = await painter.run("", (api) => api.picture(document, kind));
    if (!made) return;
    download(`${name}.${kind}`, new Blob([made.bytes as BlobPart], { type }));
    news.value =
      made.unprintable && kind !== "svg" ? `The font lacks these, so they show as boxes: ${made.unprintable}` : "";
  }
  const level = (): void => download(`${name}.json`, new Blob([`${JSON.stringify(puzzle.value, null, 2)}\n`]));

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
      <p role="status" class={refusal && "wb-trouble"}>
        {refusal ?? news.value}
      </p>
      {document.solution && <p class="soft">Links and JSON include the stored solution.</p>}
      <Row>
        <Button primary off={!text} onClick={copy}>
          Copy
        </Button>
        <Button
          off={!text}
          onClick={() => download(`${name}.${format.value.endsWith("json") ? "json" : "txt"}`, new Blob([text]))}
        >
          Download
        </Button>
      </Row>
      <h3>Picture</h3>
      <Row>
        {Object.entries(PICTURES).map(([kind, type]) => (
          <Button key={kind} onClick={() => paint(kind, type)}>
            {kind.toUpperCase()}
          </Button>
        ))}
      </Row>
      <Running job={painter} />
      <h3>Hand-made level</h3>
      <p>
        Put the file in <code>boards/</code> beside a plan, and place it there:
      </p>
      <pre class="wb-prose">{`[[curate]]\nlevel = 1\nboard_file = "boards/${name}.json"`}</pre>
      <Row>
        <Button onClick={level}>Download as a level</Button>
      </Row>
    </>
  );
}
