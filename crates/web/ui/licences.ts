import { readFileSync } from "node:fs";
import type { Plugin } from "vite";
import manifest from "./package.json" with { type: "json" };

/** Ships the licences of all that the site bundles, as `licences.txt`. */
export function licences(): Plugin {
  const read = (path: string): string => readFileSync(new URL(path, import.meta.url), "utf8").replaceAll("\r", "");
  const packages = [...Object.keys(manifest.dependencies), "workbox-core"];
  const parts = [
    "Levelwright is under MIT OR Apache-2.0. So are Rust's library and the crates in its WebAssembly.",
    "The workbench uses some crates under other licences, which are in assets/workbench-licences.txt.",
    read("../../../LICENSE-MIT"),
    read("../../../LICENSE-APACHE"),
    ...packages.map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`)}`),
  ];
  return {
    name: "licences",
    generateBundle() {
      this.emitFile({ type: "asset", fileName: "licences.txt", source: parts.join(`\n\n${"-".repeat(80)}\n\n`) });
    },
  };
}
