import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Name } from "../content/names";
import { changeSettings, settings } from "../saves/settings";
import { Icon, IconButton } from "../shared/icons";
import { SettingsDialog } from "./settings";

/** Text from a catalog, in its own language and direction. */
export function Named({ name }: { name: Name | string }): ComponentChildren {
  return typeof name === "string" ? <bdi>{name}</bdi> : <bdi lang={name.lang}>{name.text}</bdi>;
}

interface Props {
  title: Name | string;
  subtitle?: Name | string;
  back?: string;
  children?: ComponentChildren;
}

export function Bar({ title, subtitle, back, children }: Props): ComponentChildren {
  const [showsSettings, setShowsSettings] = useState(false);
  const heading = useRef<HTMLHeadingElement>(null);
  const { muted } = settings.value;
  // A new screen is announced, and Tab starts from its top.
  useLayoutEffect(() => {
    if (!document.querySelector("dialog[open]")) heading.current?.focus({ preventScroll: true });
  }, []);
  useLayoutEffect(() => {
    const words = [title, subtitle ?? ""].map((part) => (typeof part === "string" ? part : part.text));
    document.title = words.filter(Boolean).join(" · ");
  }, [title, subtitle]);
  return (
    <header class="bar">
      {back && (
        <a class="icon-button" href={back} aria-label="Back" title="Back">
          <Icon name="back" />
        </a>
      )}
      <div class="titles">
        <h1 ref={heading} tabIndex={-1}>
          <Named name={title} />
        </h1>
        {subtitle && (
          <p>
            <Named name={subtitle} />
          </p>
        )}
      </div>
      {children}
      <IconButton
        icon={muted ? "mute" : "sound"}
        label="Mute"
        pressed={muted}
        onClick={() => changeSettings({ muted: !muted })}
      />
      <IconButton icon="settings" label="Settings" onClick={() => setShowsSettings(true)} />
      {showsSettings && <SettingsDialog onClose={() => setShowsSettings(false)} />}
    </header>
  );
}
