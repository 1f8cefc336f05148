import { hostWorker } from "../shared/worker";
import type { Api } from "./worker";

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Asks the Rust engines, which run in a worker. */
export const engine = hostWorker<Api>(spawn).call;

/** A second worker, for hints and checks. A long search there holds up no move or save, and can be stopped. */
export const searcher = hostWorker<Api>(spawn);
