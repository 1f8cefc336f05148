import { wrap } from "comlink";

export const NOT_LOADED = "the game's engine could not be loaded; check the connection and try again";

/** A worker behind typed calls. Every method of `Api` returns a promise. */
export interface WorkerHost<Api> {
  /** Runs `job`, starting the worker if need be. It rejects if the worker dies or is stopped meanwhile. */
  call<T>(job: (api: Api) => Promise<T>): Promise<T>;
  /** Ends the worker, which is the only way to stop a busy solver. The next call starts another. */
  stop(reason?: string): void;
}

export function hostWorker<Api>(spawn: () => Worker): WorkerHost<Api> {
  let running: { worker: Worker; api: Api } | undefined;
  const waiting = new Set<(error: Error) => void>();

  function stop(reason = "the work was cancelled"): void {
    running?.worker.terminate();
    running = undefined;
    for (const reject of waiting) reject(new Error(reason));
    waiting.clear();
  }

  function start(): Api {
    const worker = spawn();
    worker.addEventListener("error", () => stop(NOT_LOADED));
    running = { worker, api: wrap(worker) as Api };
    return running.api;
  }

  return {
    stop,
    call: (job) =>
      new Promise((resolve, reject) => {
        waiting.add(reject);
        job(running?.api ?? start())
          .then(resolve, reject)
          .finally(() => waiting.delete(reject));
      }),
  };
}
