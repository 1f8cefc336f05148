// The service worker does not fetch the workbench ahead of time, so the workbench stores its own files once opened.

import { workerUrl } from "./engine/job";
import wasmUrl from "./engine/wasm/workbench_bg.wasm?url";

/** Also named in vite.config.ts, whose service worker answers from it. */
const CACHE = "levelwright-workbench";

export async function keepOffline(): Promise<void> {
  const { scope } = await navigator.serviceWorker.ready;
  const styles = [...document.styleSheets].flatMap(({ href }) => (href?.includes("/workbench-") ? href : []));
  const files = [import.meta.url, workerUrl, wasmUrl, ...styles].map((it) => new URL(it, location.href).href);
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((it) => it.url);
  await cache.addAll(files.filter((it) => !kept.includes(it)));
  for (const old of kept) if (old.startsWith(`${scope}assets/`) && !files.includes(old)) await cache.delete(old);
}
