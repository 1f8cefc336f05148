import { causeOf } from "./checks";

/** A file's text, however an editor saved it: UTF-8, UTF-16 with a byte order mark, or else Windows' Latin. */
export async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = bytes[0] === 0xff ? "utf-16le" : bytes[0] === 0xfe ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** The JSON in a file, or else where it breaks. */
export async function jsonOf(file: File): Promise<{ value?: unknown; fault?: string }> {
  const text = await textOf(file);
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    // Each browser words this in its own way, and some give no place.
    const line = /line (\d+)/.exec(causeOf(error))?.[1];
    return { fault: text.trim() ? `it is cut short or damaged${line ? ` at line ${line}` : ""}` : "it is empty" };
  }
}
