import { useLayoutEffect, useState } from "preact/hooks";
import { Connection } from "../storage/connection";
import { Shelf } from "../storage/shelf";

/** All the player's records. */
export const saves = new Shelf(new Connection("levelwright", ["saves"]), "saves");

/** A number that rises whenever a record under one of these prefixes changes, in any tab. */
export function useChanges(...prefixes: string[]): number {
  const [changes, setChanges] = useState(0);
  useLayoutEffect(() => {
    const stops = prefixes.map((prefix) => saves.watch(prefix, () => setChanges((count) => count + 1)));
    return () => {
      for (const stop of stops) stop();
    };
  }, prefixes);
  return changes;
}
