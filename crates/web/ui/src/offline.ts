import { signal } from "@preact/signals";
import { renewWorkbench } from "./on-demand";

/** Whether an update has taken over from the version that this page runs. */
export const isStale = signal(false);

/** Caches the player. When an update takes over, this page is stale and reloads at its next change of screen. */
export function goOffline(): void {
  if (!("serviceWorker" in navigator) || import.meta.env.DEV) return;
  const workers = navigator.serviceWorker;
  let isCached = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    if (isCached) {
      isStale.value = true;
      addEventListener("hashchange", () => location.reload());
    }
    isCached = true;
    renewWorkbench(false);
  });
  if (isCached) renewWorkbench(true);
  // Where service workers are refused, the app still works online.
  workers.register("./sw.js").catch(() => undefined);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) workers.ready.then((registration) => registration.update()).catch(() => undefined);
  });
}
