#!/usr/bin/env node
// Runs this system's program. The package holds one for each system, so that a team can share one package.json.
import { spawn } from "node:child_process";
import { readdirSync } from "node:fs";
import { constants } from "node:os";
import { fileURLToPath } from "node:url";

const system = `${process.platform}-${process.arch}`;
const programs = new URL("programs/", import.meta.url);
const systems = readdirSync(programs);
if (!systems.includes(system)) {
  console.error(`error: this package has no program for ${system}, only for ${systems.join(", ")}; use cargo install`);
  process.exit(1);
}

const file = new URL(`${system}/levelwright${process.platform === "win32" ? ".exe" : ""}`, programs);
const program = spawn(fileURLToPath(file), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM"])) {
  process.on(signal, () => program.kill(signal));
}
program.on("error", (error) => {
  console.error(`error: the program did not start: ${error.message}; install the package again`);
  process.exit(1);
});
program.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));
