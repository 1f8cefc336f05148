import type { ComponentChildren } from "preact";

interface Props {
  /** Always there, under whatever is said. */
  rules?: readonly string[];
  children: ComponentChildren;
}

/** Where the game speaks. It has room of its own, and scrolls within that, so nothing said here moves the page. */
export function Live({ rules = [], children }: Props): ComponentChildren {
  return (
    <div class="room">
      <div>
        <div class="live" aria-live="polite">
          {children}
        </div>
        {rules.length > 0 && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be within reach of the keyboard
          <section class="panel rules" aria-label="Rules" tabIndex={0}>
            {rules.map((rule) => (
              <p key={rule}>{rule}</p>
            ))}
          </section>
        )}
      </div>
    </div>
  );
}
