import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { IconButton } from "./icons";

interface Notice {
  text: string;
  action?: { label: string; run(): void } | undefined;
}

const notices = signal<readonly Notice[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((other) => other !== notice);
}

/** Shows a message for as long as the component is there and gives its text, or until it is dismissed. */
export function useNotice(text: string | false | undefined, action?: Notice["action"]): void {
  useEffect(() => {
    if (!text) return;
    const notice = { text, action };
    notices.value = [...notices.peek(), notice];
    return () => dismiss(notice);
  }, [text]);
}

/** They follow the screen in the page, so one that comes or goes moves nothing. */
export function Notices(): ComponentChildren {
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
