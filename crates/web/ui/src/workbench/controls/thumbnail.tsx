import type { ComponentChildren } from "preact";
import { quick } from "../engine/quick";
import type { Puzzle } from "../engine/types";

const thumbnails = new WeakMap<Puzzle, string>();

/** An image, in which nothing can run. */
export function Thumbnail({ puzzle }: { puzzle: Puzzle }): ComponentChildren {
  const source = thumbnails.get(puzzle) ?? `data:image/svg+xml,${encodeURIComponent(quick.thumbnail(puzzle))}`;
  thumbnails.set(puzzle, source);
  return <img class="wb-thumbnail" alt="" src={source} />;
}
