import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Plugin } from "vite";

interface Crate {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
}

const TARGET = "wasm32-unknown-unknown";

function cargo(line: string): string {
  return execFileSync("cargo", [...line.split(" "), "--locked", "--quiet"], { encoding: "utf8", maxBuffer: 2 ** 26 });
}

function notice({ name, license, manifest_path }: Crate): string {
  const folder = dirname(manifest_path);
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [`${name}: ${license}`, ...files.sort().map((file) => readFileSync(join(folder, file), "utf8"))].join("\n\n");
}

/** Ships the licences of those crates in the workbench that `licences.txt` does not cover. */
export function workbenchLicences(): Plugin {
  return {
    name: "workbench-licences",
    generateBundle() {
      const used = cargo(`tree -p levelwright-workbench --target ${TARGET} -e normal,no-proc-macro --prefix none`);
      const crates: Crate[] = JSON.parse(cargo(`metadata --format-version 1 --filter-platform ${TARGET}`)).packages;
      const isUsed = (it: Crate): boolean => `\n${used}`.includes(`\n${it.name} v${it.version}`);
      const notices = crates.filter((it) => isUsed(it) && !it.license.includes("Apache-2.0")).map(notice);
      this.emitFile({ type: "asset", fileName: "assets/workbench-licences.txt", source: notices.join("\n\n") });
    },
  };
}
