import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { causeOf } from "../../shared/checks";
import { hostWorker } from "../../shared/worker";
import type { Headway } from "./types";
import type { Api, Listener } from "./workbench-worker";
import workerUrl from "./workbench-worker?worker&url";

export interface Finished<T> {
  value: T;
  seconds: number;
  /** What it was worked out from, to tell when it is out of date. */
  subject: string;
}

/** One kind of long work, with a worker of its own. Its last result outlasts a cancelled or failed run. */
export class Job<T> {
  readonly headway = signal<Headway>();
  readonly last = signal<Finished<T>>();
  /** Why the latest run gave nothing. */
  readonly trouble = signal("");
  private readonly host = hostWorker<Api>(() => new Worker(workerUrl, { type: "module" }));
  private runs = 0;

  async run(subject: string, work: (api: Api, listen: Listener) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    const [run, began] = [++this.runs, performance.now()];
    const listen = proxy((headway: Headway) => {
      if (run === this.runs && this.headway.peek()) this.headway.value = headway;
    });
    this.trouble.value = "";
    this.headway.value = { done: 0, planned: 0, effort: 0 };
    try {
      const value = await this.host.call((api) => work(api, listen));
      this.last.value = { value, subject, seconds: (performance.now() - began) / 1000 };
      return value;
    } catch (error) {
      if (run === this.runs) this.trouble.value = causeOf(error);
      return undefined;
    } finally {
      if (run === this.runs) this.headway.value = undefined;
    }
  }

  cancel(): void {
    if (this.headway.peek()) this.host.stop("cancelled");
  }

  /** The last result, if it was worked out from this. */
  about(subject: string): T | undefined {
    return this.last.value?.subject === subject ? this.last.value.value : undefined;
  }
}
