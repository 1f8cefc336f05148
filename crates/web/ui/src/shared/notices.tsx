import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { IconButton } from "./icons";

interface Notice {
  text: string;
  action?: { label: string; run(): void } | undefined;
}

const notices = signal<readonly Notice[]>([]);
const told = new Set<string>();

/** Shows a message above every screen, once a visit, until it is dismissed. */
export function notify(text: string, action?: Notice["action"]): void {
  if (told.has(text)) return;
  told.add(text);
  notices.value = [...notices.peek(), { text, action }];
}

export function Notices(): ComponentChildren {
  const dismiss = (notice: Notice): void => {
    notices.value = notices.value.filter((other) => other !== notice);
  };
  return (
    <div class="notices" role="status">
      {notices.value.map((notice) => (
        <div class="notice" key={notice.text}>
          <p>{notice.text}</p>
          {notice.action && (
            <button type="button" class="button" onClick={notice.action.run}>
              {notice.action.label}
            </button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}
