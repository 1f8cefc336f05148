// The service worker does not fetch the workbench, which most players never open. It answers from this cache instead.

/** Also named in vite.config.ts. */
const CACHE = "levelwright-workbench";

/** Stores the workbench's files. `prunes` drops those of other versions, which a stale page may still need. */
export async function keepWorkbench(prunes = false): Promise<void> {
  const address = (path: string): string => new URL(path, document.baseURI).href;
  const files: string[] = (await (await fetch("on-demand.json")).json()).map(address);
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map((it) => it.url);
  await cache.addAll(files.filter((it) => !kept.includes(it)));
  for (const old of kept) if (prunes && old.startsWith(address("assets/")) && !files.includes(old)) cache.delete(old);
}

/** An installed app keeps the workbench, and so does one that ever had it. A failure leaves it to work online. */
export function renewWorkbench(prunes: boolean): void {
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  caches
    .has(CACHE)
    .then((isKept) => (isKept || isInstalled ? keepWorkbench(prunes) : undefined))
    .catch(() => undefined);
}
