// Writes LICENSE-THIRD-PARTY, which every package ships: the licences of the crates that the program is made of.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const root = new URL("..", import.meta.url);

/** @type {(line: string) => string} */
const cargo = (line) =>
  execFileSync("cargo", [...line.split(" "), "--locked", "--quiet"], {
    cwd: root,
    encoding: "utf8",
    maxBuffer: 2 ** 27,
  });

const used = `\n${cargo("tree --package levelwright --target all --edges normal,no-proc-macro --prefix none")}`;
/** @type {{name: string, version: string, license: string, source: string | null, manifest_path: string}[]} */
const crates = JSON.parse(cargo("metadata --format-version 1")).packages;

/** Many crates have the same text. @type {Map<string, string[]>} */
const namesByText = new Map();
for (const { name, version, license, source, manifest_path } of crates) {
  if (source === null || !used.includes(`\n${name} v${version}`)) continue;
  const folder = dirname(manifest_path);
  const files = readdirSync(folder, { withFileTypes: true }).filter(
    (file) => file.isFile() && /^(licen[cs]e|copying|notice)/i.test(file.name),
  );
  const texts = files.map((file) => readFileSync(join(folder, file.name), "utf8").trim());
  for (const text of texts.length > 0 ? texts : [`Under ${license}.`]) {
    namesByText.set(text, [...(namesByText.get(text) ?? []), `${name} ${version}`]);
  }
}
const parts = [...namesByText].map(([text, names]) => `${names.join(", ")}\n\n${text}\n`);
writeFileSync(new URL("LICENSE-THIRD-PARTY", root), parts.join(`\n${"-".repeat(80)}\n\n`));
