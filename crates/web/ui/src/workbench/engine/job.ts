import { signal } from "@preact/signals";
import { proxy } from "comlink";
import { hostWorker } from "../../shared/worker";
import { opened } from "../model/state";
import { plainCause } from "./plain";
import type { Headway } from "./types";
import type { Api, Listener } from "./workbench-worker";
import workerUrl from "./workbench-worker?worker&url";

interface Run {
  /** What it works from. Whatever it gives is shown only while that is still so. */
  subject: string;
  /** Which opening of a puzzle it belongs to. */
  opening: number;
}

export interface Finished<T> extends Run {
  value: T;
  seconds: number;
}

/** One kind of long work, with a worker of its own. Its last result outlasts a cancelled or failed run. */
export class Job<T> {
  readonly headway = signal<Headway>();
  private readonly latest = signal<Run & { trouble?: string }>();
  private readonly last = signal<Finished<T>>();
  private readonly host = hostWorker<Api>(() => new Worker(workerUrl, { type: "module" }));

  async run(subject: string, work: (api: Api, listen: Listener) => Promise<T>): Promise<T | undefined> {
    this.cancel();
    const [run, began] = [{ subject, opening: opened.peek() }, performance.now()];
    const listen = proxy((headway: Headway) => {
      if (run === this.latest.peek() && this.headway.peek()) this.headway.value = headway;
    });
    this.latest.value = run;
    this.headway.value = { done: 0, planned: 0, effort: 0 };
    try {
      const value = await this.host.call((api) => work(api, listen));
      this.last.value = { ...run, value, seconds: (performance.now() - began) / 1000 };
      this.headway.value = undefined;
      return value;
    } catch (error) {
      if (run !== this.latest.peek()) return undefined;
      // A worker that failed to load, or crashed, would fail again.
      this.host.stop();
      this.latest.value = { ...run, trouble: plainCause(error) };
      this.headway.value = undefined;
      return undefined;
    }
  }

  cancel(): void {
    if (this.headway.peek()) this.host.stop("cancelled");
  }

  /** Ends the run, and drops all that there is to show. */
  forget(): void {
    this.cancel();
    this.latest.value = undefined;
    this.last.value = undefined;
    this.headway.value = undefined;
  }

  /** The last finished run, if it worked from this. */
  finished(subject: string): Finished<T> | undefined {
    return this.last.value?.subject === subject ? this.last.value : undefined;
  }

  about(subject: string): T | undefined {
    return this.finished(subject)?.value;
  }

  /** Whether the open puzzle had a result, and has changed since. */
  isOutdated(subject: string): boolean {
    return this.last.value?.opening === opened.value && !this.finished(subject);
  }

  isBusyWith(subject: string): boolean {
    return this.headway.value !== undefined && this.latest.value?.subject === subject;
  }

  /** Why the latest run gave nothing, if it worked from this. */
  troubleWith(subject: string): string | undefined {
    return this.latest.value?.subject === subject ? this.latest.value.trouble : undefined;
  }
}
