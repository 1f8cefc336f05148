import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { causeOf } from "./checks";
import { sentence } from "./words";

export interface Loaded<T> {
  value?: T;
  error?: string;
}

/** The latest answer of `load`. The one before stays until the next arrives, so nothing flickers. */
export function useLoaded<T>(load: () => Promise<T>, inputs: readonly unknown[]): Loaded<T> {
  const [loaded, setLoaded] = useState<Loaded<T>>({});
  useEffect(() => {
    let wanted = true;
    load().then(
      (value) => wanted && setLoaded({ value }),
      (error) => wanted && setLoaded({ error: causeOf(error) }),
    );
    return () => {
      wanted = false;
    };
  }, [...inputs]);
  return loaded;
}

/** Stands in for what has not loaded: a wait, or the cause and a way on. */
export function Pending({ error }: { error?: string | undefined }): ComponentChildren {
  return (
    <main class="pending">
      {error === undefined ? (
        <p role="status" class="waiting">
          Loading…
        </p>
      ) : (
        <div class="panel" role="alert">
          <h1>This cannot be opened</h1>
          <p>{sentence(error)}</p>
          <div class="actions">
            <button type="button" class="button" onClick={() => location.reload()}>
              Try again
            </button>
            <a class="button primary" href="#/">
              All games
            </a>
          </div>
        </div>
      )}
    </main>
  );
}
