import { hostWorker } from "../shared/worker";
import type { Api } from "./worker";

/** Asks the Rust engines, which run in a worker. */
export const engine = hostWorker<Api>(
  () => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
).call;
