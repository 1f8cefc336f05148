// Values on their way to IndexedDB. A page that closes drops its open transactions, so a page that is out of sight
// also copies them to localStorage, which writes at once. The next page takes them over.

import { isRecord } from "../shared/checks";
import { newId } from "./ids";

/** It must rise with the format of any record, since what is taken over is not checked again. */
const FORMAT = 1;

export class Unwritten {
  /** By key, oldest first. Null stands for a removal. */
  private readonly values = new Map<string, unknown[]>();
  private readonly ownCopy: string;
  private isLeaving = false;
  private isCopied = false;

  constructor(shelf: string) {
    const prefix = `levelwright-unwritten/${shelf}/`;
    this.ownCopy = prefix + newId();
    this.takeOver(prefix);
    const follow = (isLeaving: boolean): void => {
      this.isLeaving = isLeaving;
      this.copy();
    };
    addEventListener("pagehide", () => follow(true));
    addEventListener("pageshow", () => follow(document.hidden));
    document.addEventListener("visibilitychange", () => follow(document.hidden));
  }

  keys(): string[] {
    return [...this.values.keys()];
  }

  of(key: string): unknown[] {
    return this.values.get(key) ?? [];
  }

  set(key: string, values: unknown[]): void {
    if (values.length > 0) this.values.set(key, values);
    else if (!this.values.delete(key)) return;
    this.copy();
  }

  private copy(): void {
    if (!this.isLeaving && !this.isCopied) return;
    this.isCopied = this.values.size > 0;
    try {
      localStorage.removeItem(this.ownCopy);
      if (!this.isCopied) return;
      localStorage.setItem(this.ownCopy, JSON.stringify({ format: FORMAT, values: [...this.values] }));
    } catch {
      // With no room here, the write to IndexedDB is the only one.
    }
  }

  private takeOver(prefix: string): void {
    try {
      for (const name of Object.keys(localStorage).filter((it) => it.startsWith(prefix))) {
        const left: unknown = JSON.parse(localStorage.getItem(name) ?? "null");
        if (!isRecord(left) || left.format !== FORMAT) continue;
        for (const [key, values] of left.values as [string, unknown[]][]) {
          this.values.set(key, [...this.of(key), ...values]);
        }
        localStorage.removeItem(name);
        this.isCopied = true;
      }
    } catch {
      // localStorage is forbidden, or a copy is damaged and stays where it is.
    }
    this.copy();
  }
}
