import { type IDBPDatabase, openDB } from "idb";

const TRIES = 3;

export function isFull(error: unknown): boolean {
  return error instanceof Error && error.name === "QuotaExceededError";
}

/** An IndexedDB database that is opened again whenever the browser has closed it, as iOS does in the background. */
export class Connection {
  private opening: Promise<IDBPDatabase> | undefined;

  constructor(
    readonly name: string,
    private readonly stores: readonly string[],
  ) {}

  /** A browser need not say that it closed a connection, so any failure of `job` is tried again on a new one. */
  async use<T>(job: (database: IDBPDatabase) => Promise<T>): Promise<T> {
    for (let tried = 1; ; tried++) {
      this.opening ??= this.open();
      const { opening } = this;
      try {
        return await job(await opening);
      } catch (error) {
        if (isFull(error)) throw error;
        if (this.opening === opening) this.opening = undefined;
        opening.then((database) => database.close()).catch(() => undefined);
        if (tried === TRIES) throw error;
      }
    }
  }

  private async open(): Promise<IDBPDatabase> {
    const database = await openDB(this.name, undefined, {
      upgrade: (fresh) => {
        for (const store of this.stores) fresh.createObjectStore(store);
      },
      blocking: () => database.close(),
    });
    return database;
  }
}
