import { causeOf } from "../shared/checks";
import { hostWorker, NOT_LOADED, type WorkerHost } from "../shared/worker";
import type { Api } from "./worker";

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** Asks the Rust engines, which run in a worker. */
export const engine = hostWorker<Api>(spawn).call;

const second = hostWorker<Api>(spawn);

/** A second worker, for hints and checks. A long search there holds up no move or save, and can be stopped. */
export const searcher: WorkerHost<Api> = {
  stop: second.stop,
  async call(job) {
    try {
      return await second.call(job);
    } catch (error) {
      // It starts late, and by then the connection may have gone, or an update may have deleted its files.
      if (causeOf(error) === NOT_LOADED) return engine(job);
      throw error;
    }
  },
};
