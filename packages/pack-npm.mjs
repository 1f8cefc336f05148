// Packs the npm package: node packages/pack-npm.mjs PROGRAMS OUT
// PROGRAMS has a folder for each system as Node.js names it, such as linux-x64 or win32-x64, with the program in it.
import { execSync } from "node:child_process";
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [programs, out] = process.argv.slice(2);
if (!programs || !out) throw new Error("usage: node packages/pack-npm.mjs PROGRAMS OUT");

const root = fileURLToPath(new URL("..", import.meta.url));
const staged = join(root, "target/packages/npm");
rmSync(staged, { recursive: true, force: true });
cpSync(join(root, "packages/npm"), staged, { recursive: true });
cpSync(join(root, "kits/javascript/levelwright-kit.mjs"), join(staged, "levelwright-kit.mjs"));
for (const name of readdirSync(root).filter((name) => name.startsWith("LICENSE-"))) {
  cpSync(join(root, name), join(staged, name));
}

cpSync(programs, join(staged, "programs"), { recursive: true });
for (const system of readdirSync(programs)) {
  // A workflow's artifacts lose their modes.
  chmodSync(join(staged, "programs", system, system.startsWith("win32") ? "levelwright.exe" : "levelwright"), 0o755);
}

// TypeScript reads no JSDoc from node_modules.
const declare = "--ignoreConfig --allowJs --declaration --emitDeclarationOnly --module nodenext --types node";
execSync(`npx --no -- tsc ${declare} target/packages/npm/levelwright-kit.mjs`, { cwd: root, stdio: "inherit" });

const version = readFileSync(join(root, "Cargo.toml"), "utf8").match(/^version = "(.+)"$/m)?.[1];
const manifest = JSON.parse(readFileSync(join(staged, "package.json"), "utf8"));
writeFileSync(join(staged, "package.json"), `${JSON.stringify({ ...manifest, version }, null, 2)}\n`);

const tarball = execSync("npm pack --silent", { cwd: staged, encoding: "utf8" }).trim();
mkdirSync(out, { recursive: true });
cpSync(join(staged, tarball), join(out, tarball));
console.log(`Wrote ${join(out, tarball)}`);
