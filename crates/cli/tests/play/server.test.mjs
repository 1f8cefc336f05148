// The server of `play`, with no browser: what it refuses, and what it writes.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { request } from "node:http";
import { test } from "node:test";
import { eventually, Project } from "./project.mjs";

const [LOG, PLAN] = ["playtests/corridor.csv", "packs/corridor/plan.toml"];

/** Always to the server at `link`, whatever the headers say. The path goes as it is written. */
function send(link, path, { body, headers } = {}) {
  const { hostname, port, pathname } = new URL(link);
  const method = body === undefined ? "GET" : "POST";
  const options = {
    hostname,
    port,
    method,
    path: pathname + path,
    agent: false,
    headers: { "content-type": "application/json", ...headers },
  };
  return new Promise((resolve, reject) => {
    const sent = request(options, async (response) => {
      resolve({ status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() });
    });
    sent.on("error", reject).end(body);
  });
}

const call = (link, name, body) => send(link, `api/${name}`, { body: JSON.stringify({ game: "corridor", ...body }) });

let tokens = 0;
function attempt(project, link, more) {
  const [{ id, line }] = project.levels("corridor");
  return call(link, "attempt", {
    level: id,
    moves: line,
    player: "Ada",
    seconds: 4.26,
    hints: 0,
    isPeek: false,
    token: String(tokens++),
    ...more,
  });
}

test("it answers only its own page, on loopback, with only its own files", async (t) => {
  const project = Project.corridors(t);
  const [link] = await project.play();
  assert.match(link, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const { host, origin, port } = new URL(link);
  for (const [status, path, options] of [
    [200, "", { headers: { host: `localhost:${port}` } }],
    [200, "api/games", { body: "{}", headers: { origin } }],
    [403, "", { headers: { host: `other.example:${port}` } }],
    [403, "", { headers: { host: `127.0.0.1.other.example:${port}` } }],
    [403, "api/games", { body: "{}", headers: { origin: "http://other.example" } }],
    [403, "api/games", { body: "{}", headers: { origin: `http://${host}0` } }],
    [403, "api/games", { body: "{}", headers: { origin: "null" } }],
    [415, "api/games", { body: "{}", headers: { "content-type": "text/plain" } }],
    [404, "api/games"],
    [404, PLAN],
    [404, `../${PLAN}`],
    [404, "%2e%2e/contracts/levels.json"],
    [413, "api/scene", { body: "", headers: { "content-length": 50_000_000 } }],
    [413, "api/scene", { body: " ".repeat(263_000), headers: { "transfer-encoding": "chunked" } }],
    [431, "", { headers: { cookie: "a".repeat(33_000) } }],
    [400, "api/scene", { body: "[".repeat(10_000) }],
    [404, "api/scene", { body: '{"game": "../corridor"}' }],
  ]) {
    assert.equal((await send(link, path, options)).status, status, `${path} ${JSON.stringify(options)?.slice(0, 99)}`);
  }
});

test("with --listen every path needs a secret, and a tester's does not show the answers", async (t) => {
  const project = Project.corridors(t);
  const [own, testers] = await project.play("--listen=127.0.0.1");
  assert.match(testers, /\/[0-9a-f]{32}\/$/);
  const { origin } = new URL(own);
  for (const link of [origin, `${origin}/${"0".repeat(32)}/`, `${testers.slice(0, -2)}/`]) {
    assert.deepEqual([(await send(link, "")).status, (await attempt(project, link)).status], [403, 403]);
  }
  assert.equal((await send(testers.slice(0, -1), "")).status, 307);
  const level = project.levels("corridor")[0].id;
  assert.deepEqual(
    [(await call(own, "notes", { level })).status, (await call(testers, "notes", { level })).status],
    [200, 403],
  );
  assert.equal(JSON.parse((await call(testers, "games")).text).isDesigner, false);
  await attempt(project, testers);
  assert.equal(project.log("corridor").length, 1);
  assert.notEqual(new URL((await project.play("--listen=127.0.0.1"))[1]).pathname, new URL(testers).pathname);
});

test("the game judges an attempt, which is logged once, outlasts a kill, and keeps its name as text", async (t) => {
  const project = Project.corridors(t);
  const [link] = await project.play();
  for (const bad of [{ moves: ["north"] }, { seconds: -1 }, { player: " " }, { player: "a".repeat(41) }]) {
    assert.equal((await attempt(project, link, bad)).status, 400, JSON.stringify(bad));
  }
  await attempt(project, link, { isPeek: true });
  const names = ["=1+1", "+1", "@SUM(A1)", "007", 'Zoë "Z", Jr', "a;=1\r\n-2"];
  for (const player of [...names, ...names]) await attempt(project, link, { player, token: player });
  await attempt(project, link, { moves: ["east"], hints: 2, won: true });
  await project.kill();
  const { id } = project.levels("corridor")[0];
  const won = ["'=1+1", "'+1", "'@SUM(A1)", "'007", '"Zoë ""Z"", Jr"', '"a,=1 -2"'].map(
    (name) => `${name},${id},1,4.3,2,0,0,WHEN,1`,
  );
  assert.deepEqual(
    project
      .read(LOG)
      .replace(/\d{4}-\d\d-\d\dT[\d:]{8}Z/g, "WHEN")
      .split("\n"),
    ["player,level,won,seconds,moves,score,hints,finished,version", ...won, `Ada,${id},0,4.3,1,0,2,WHEN,1`, ""],
  );
});

test("a log that a spreadsheet saved is read and added to in its own form", async (t) => {
  const project = Project.corridors(t);
  const { id } = project.levels("corridor")[0];
  const saved = `\ufeffRound one\r\nLevel;Player;Note;Won;Seconds;Moves;Score;Hints\r\n\r\n${id};Bo;slow;1;9,5;4;0;0`;
  project.write(LOG, saved);
  const [link] = await project.play();
  assert.equal(JSON.parse((await call(link, "shelves", { player: "Bo" })).text).stars, 2);
  await attempt(project, link);
  assert.equal(project.read(LOG), `${saved}\n${id};Ada;;1;4,3;2;0;0\n`);
});

test("what cannot be served is refused at the start, with its cause", async (t) => {
  const project = Project.corridors(t);
  const [link] = await project.play();
  const refuses = (cause, ...words) =>
    assert.throws(
      () => project.run("play", ...words),
      ({ stderr }) => stderr.includes(cause),
    );
  refuses("choose another with --port", "--port", new URL(link).port);
  await project.kill();
  refuses("did you mean `corridor`", "coridor");
  refuses("cannot read none.jsonl", "--sift", "none.jsonl");
  project.write(LOG, "my,own\n1,2\n");
  refuses("has no header with the columns");
  project.write(LOG, "player,level,won,seconds,moves,score,hints,version\na,b,1,1,1,0,0,2\n");
  refuses("upgrade Levelwright");
  const plan = project.read(PLAN);
  for (const [tile, cause] of [
    ['colour = "url(x)"', "is not a colour"],
    ['picture = "plan.toml"', "not named like a picture"],
    ['picture = "lost.png"', "there is no such file"],
  ]) {
    project.write(PLAN, `${plan}[tiles]\na = { ${tile} }\n`);
    refuses(cause);
  }
});

test("tiles move no level, and levels that were never generated can be played", async (t) => {
  const project = Project.corridors(t);
  project.change(PLAN, (text) => `${text}[tiles]\na = { color = "red" }\nA = { colour = "#00f" }\n`);
  assert.match(project.run("generate"), /4 kept with no search[^$]*Every file is up to date/);
  project.write("packs/corridor/pack-1.json", "");
  const [link] = await project.play();
  const shelves = async () => JSON.parse((await call(link, "shelves")).text);
  await eventually(async () => (await shelves()).shelves.length === 2);
  const { tiles } = await shelves();
  assert.deepEqual([tiles.a.colour, tiles.A.colour], ["red", "#00f"]);
});

test("three lost attempts open the next level", async (t) => {
  const project = Project.corridors(t);
  const [link] = await project.play();
  const open = [];
  for (let loss = 0; loss < 3; loss++) {
    await attempt(project, link, { moves: project.levels("corridor")[0].line.slice(0, 1) });
    open.push(JSON.parse((await call(link, "shelves", { player: "Ada" })).text).shelves[0].levels[1].isOpen);
  }
  assert.deepEqual(open, [false, false, true]);
});

test("a log and sifted files of version 2 are read", async (t) => {
  const project = new Project(t);
  cpSync(new URL("../version-2", import.meta.url), project.root, { recursive: true });
  const [link] = await project.play("walk", "--sift", "packs/walk/grown.jsonl", "--today", "2026-12-25");
  const { shelves } = JSON.parse((await call(link, "shelves", { game: "walk", player: "Ada" })).text);
  const [piles, stars] = [shelves[0].levels.map((it) => it.pile), shelves[1].levels.map((it) => it.stars)];
  assert.deepEqual(piles, ["kept", "dropped", "kept"]);
  assert.deepEqual(stars, [3, 0, 3, 0]);
});
