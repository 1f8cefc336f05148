// The built site, served from a sub-path, with files that a test can replace.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../../../..");
export const DIST = join(import.meta.dirname, "../../dist");
const BASE = "/some/where/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
  ".svg": "image/svg+xml",
};

export const json = (path) => JSON.parse(readFileSync(path, "utf8"));
export const shipped = (path) => json(join(DIST, "content", path));
export const witness = (game, id) => json(join(ROOT, "packs", game, "proofs.json")).proofs[id].line;

export async function serve() {
  const replaced = new Map();
  const requests = [];
  const read = (path) => replaced.get(path) ?? (existsSync(join(DIST, path)) ? readFileSync(join(DIST, path)) : null);
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(BASE.length) || "index.html";
    const body = pathname.startsWith(BASE) && read(path);
    requests.push(path);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain" });
    response.end(body || "");
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    url: `http://127.0.0.1:${server.address().port}${BASE}`,
    requests,
    /** Changes a content file as a new build would: the service worker lists it under a new revision. */
    edit(file, change) {
      const path = `content/${file}`;
      const value = JSON.parse(read(path));
      change(value);
      const text = JSON.stringify(value);
      const revision = createHash("md5").update(text).digest("hex");
      const entry = new RegExp(`(url:"${path}",revision:")\\w+`);
      replaced.set(path, text).set("sw.js", String(read("sw.js")).replace(entry, `$1${revision}`));
    },
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
