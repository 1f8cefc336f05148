// A throwaway project, and `levelwright play` running in it.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const ROOT = resolve(import.meta.dirname, "../../../..");
export const BUILT = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
const PROGRAM = process.env.LEVELWRIGHT ?? join(BUILT, "debug/levelwright");

export class Project {
  /** A copy of one of `examples/`, or an empty folder. */
  constructor(t, example, program = PROGRAM) {
    this.root = mkdtempSync(join(tmpdir(), "levelwright-play-"));
    this.program = program;
    this.servers = [];
    if (example) cpSync(join(ROOT, "examples", example), this.root, { recursive: true });
    t.after(async () => {
      await this.kill();
      rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
    });
  }

  /** Two packs of two corridors, of lengths 2 to 5, whose rules have only `start` and `expand`. */
  static corridors(t) {
    const project = new Project(t);
    const pack = (id, gate) => `[[pack]]\nid = "${id}"\nlevels = 2\ndifficulty = 0\ngate = ${gate}\n`;
    const level = (number) => `[[curate]]\nlevel = ${number}\nboard.row = "^.@${".".repeat(number)}*"\n`;
    const game = { id: "corridor", packCount: 2, levelsPerPack: 2, starRule: "par" };
    project.write("contracts/levels.json", JSON.stringify({ games: [game] }));
    project.write("packs/corridor/names/en.json", '{"corridor.pack-name.1": "Near", "corridor.pack-name.2": "Far"}');
    project.write("packs/corridor/rules.mjs", readFileSync(join(import.meta.dirname, "corridor.mjs")));
    const plan = [
      'command = ["node", "rules.mjs"]\n[search]\n',
      pack("near", 0),
      pack("far", 5),
      ...[1, 2, 3, 4].map(level),
    ];
    project.write("packs/corridor/plan.toml", plan.join(""));
    project.run("generate");
    return project;
  }

  read(path) {
    return readFileSync(join(this.root, path), "utf8");
  }

  has(path) {
    return existsSync(join(this.root, path));
  }

  write(path, content) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), content);
  }

  change(path, edit) {
    const text = this.read(path);
    if (edit(text) === text) throw new Error(`the edit leaves ${path} as it is`);
    this.write(path, edit(text));
  }

  run(...words) {
    return execFileSync(this.program, words, { cwd: this.root, encoding: "utf8", stdio: "pipe", timeout: 120_000 });
  }

  /** The levels of the first pack, each with its stored line. */
  levels(game) {
    const { proofs } = JSON.parse(this.read(`packs/${game}/proofs.json`));
    const { levels } = JSON.parse(this.read(`packs/${game}/pack-1.json`));
    return levels.map((level) => ({ ...level, line: proofs[level.id].line }));
  }

  /** The log's rows, for names with no comma. */
  log(game) {
    if (!this.has(`playtests/${game}.csv`)) return [];
    const [header, ...rows] = this.read(`playtests/${game}.csv`)
      .trim()
      .split("\n")
      .map((row) => row.split(","));
    return rows.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at]])));
  }

  /** The links that `play` prints: the first, and with `--listen` the testers' too. */
  async play(...words) {
    const port = words.includes("--port") ? [] : ["--port", "0"];
    const server = spawn(this.program, ["play", ...port, ...words], { cwd: this.root });
    this.servers.push(server);
    let errors = "";
    server.stderr.on("data", (text) => {
      errors += text;
    });
    const lines = [];
    for await (const line of createInterface({ input: server.stdout })) {
      lines.push(line);
      if (!words.some((word) => word.startsWith("--listen")) || lines.length === 3) return [lines[0], lines[2]];
    }
    throw new Error(`play ended: ${errors}`);
  }

  async kill() {
    for (const server of this.servers.splice(0)) {
      if (server.kill("SIGKILL")) await once(server, "exit");
    }
  }
}

/** The limit only catches a hang. */
export async function eventually(condition) {
  for (let tries = 0; !(await condition()); tries++) {
    if (tries > 1200) throw new Error(`it never came true that ${condition}`);
    await sleep(100);
  }
}
