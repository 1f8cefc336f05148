import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

/** Where the game speaks. Each new `topic` is scrolled into view, which a small phone needs. */
export function Live({ topic, children }: { topic: unknown; children: ComponentChildren }): ComponentChildren {
  const region = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (topic) region.current?.scrollIntoView({ block: "nearest" });
  }, [topic]);
  return (
    <div ref={region} class="live" aria-live="polite">
      {children}
    </div>
  );
}
