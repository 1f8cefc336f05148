// Installs the wheel and the npm package that are in the folder $DIST, outside the checkout and with no Rust on the path.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

const isWindows = process.platform === "win32";
const exe = isWindows ? ".exe" : "";
const hasRust = (folder) => ["cargo", "rustc"].some((name) => existsSync(join(folder, name + exe)));
const withoutRust = [dirname(process.execPath), ...process.env.PATH.split(delimiter).filter((it) => !hasRust(it))];

/** An empty folder with one package's file in it, and a way to run commands there. */
function sandbox(t, extension, programs) {
  const folder = mkdtempSync(join(tmpdir(), "levelwright install "));
  t.after(() => rmSync(folder, { recursive: true, maxRetries: 20 }));
  const file = readdirSync(process.env.DIST).find((name) => name.endsWith(extension));
  cpSync(resolve(process.env.DIST, file), join(folder, file));
  const others = Object.entries(process.env).filter(([name]) => !/^(path|cargo.*|rust.*)$/i.test(name));
  const env = { ...Object.fromEntries(others), PATH: [join(folder, programs), ...withoutRust].join(delimiter) };
  const run = (line, expected = 0) => {
    const { status, stdout, stderr } = spawnSync(line, { cwd: folder, env, shell: true, encoding: "utf8" });
    assert.equal(status, expected, `${line}\n${stdout}${stderr}`);
    return stdout;
  };
  return { folder, file, env, run };
}

/** `launcher` starts the program with no shell between, so that stopping it can be tested too. */
async function startsAGame({ folder, env, run }, language, launcher) {
  run(`levelwright init levels --engine ${language}`);
  run("levelwright generate --root levels --fresh --no-cache");
  assert.match(run("levelwright check --root levels"), /RESULT: PASS/);
  run("levelwright check --root nowhere", 2);

  const [program, ...first] = launcher;
  const play = spawn(program, [...first, "play", "--root", "levels", "--port", "0"], { cwd: folder, env });
  const ended = once(play, "close");
  try {
    const lines = createInterface({ input: play.stdout })[Symbol.asyncIterator]();
    const page = await fetch((await lines.next()).value);
    assert.equal(page.status, 200);
    assert.match(await page.text(), /<html/);
  } finally {
    // Windows has no signal that a launcher could pass on.
    if (isWindows) spawnSync("taskkill", ["/pid", String(play.pid), "/t", "/f"]);
    else play.kill();
  }
  // The pipes close only once the program itself has ended.
  await ended;
}

test("the wheel", { timeout: 300_000 }, async (t) => {
  const scripts = isWindows ? "venv/Scripts" : "venv/bin";
  const box = sandbox(t, ".whl", scripts);
  box.run(`${isWindows ? "python" : "python3"} -m venv venv`);
  box.run(`python -m pip install --no-index --disable-pip-version-check ${box.file}`);
  await startsAGame(box, "python", [join(box.folder, scripts, `python${exe}`), "-m", "levelwright"]);

  // Away from the project's copy of the kit, the rules find the wheel's.
  cpSync(join(box.folder, "levels/packs/flood/rules.py"), join(box.folder, "rules.py"));
  assert.match(box.run("levelwright audit levels/packs/flood/pack-1.json -- python3 rules.py"), /Audited 5 levels/);
});

test("the npm package", { timeout: 300_000 }, async (t) => {
  const box = sandbox(t, ".tgz", "node_modules/.bin");
  writeFileSync(join(box.folder, "package.json"), "{}");
  box.run(`npm install --offline --no-audit --no-fund ./${box.file}`);
  const installed = join(box.folder, "node_modules/levelwright");
  await startsAGame(box, "javascript", [process.execPath, join(installed, "levelwright.mjs")]);

  const rules = readFileSync(join(box.folder, "levels/packs/ice/rules.mjs"), "utf8");
  writeFileSync(join(box.folder, "rules.mjs"), rules.replaceAll("./levelwright-kit.mjs", "levelwright/kit"));
  assert.match(box.run("levelwright audit levels/packs/ice/pack-1.json -- node rules.mjs"), /Audited 5 levels/);
  assert.match(readFileSync(join(installed, "levelwright-kit.d.mts"), "utf8"), /function serve/);
});
