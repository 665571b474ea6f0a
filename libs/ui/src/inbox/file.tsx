// An attached file, in the document viewer. The viewer's side of the two events is ../session/hosted.ts.
import { X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../design/words";
import { read, withQuery } from "./api";
import { go, place } from "./place";
import type { File } from "./types";

const frame = () => document.querySelector<HTMLIFrameElement>(".file-pane iframe");

/** Resolves once the Inbox has everything that was typed in the open file. */
export async function settleFile(): Promise<void> {
  const waits: Promise<void>[] = [];
  frame()?.contentWindow?.dispatchEvent(new CustomEvent("hostwillsend", { detail: waits }));
  await Promise.all(waits);
}

export function FilePane({ file, thread }: { file: File; thread: string }) {
  const sent = place.value.version === "sent" || file.state === "missing";
  const route = withQuery(`attachments/${file.id}/view`, { version: sent ? "sent" : "current" });
  const [view, setView] = useState<{ route?: string; url?: string; error?: string }>({});
  useEffect(() => {
    read<{ url: string }>(route).then(
      ({ url }) => setView({ route, url }),
      (error) => setView({ route, error: messageOf(error) }),
    );
  }, [route]);
  const leave = (to: Parameters<typeof go>[0]) => settleFile().finally(() => go(to));
  const version = (name: "current" | "sent", label: string, count: number) => (
    <button
      type="button"
      class="button small"
      aria-pressed={sent === (name === "sent")}
      disabled={name === "current" && file.state === "missing"}
      onClick={() => leave({ thread, file: file.id, version: name })}
    >
      {label}
      {count > 0 && ` (${count})`}
    </button>
  );
  const note = {
    unchanged: "Annotations ride your next Send.",
    changed: "This file has changed since it was sent.",
    missing: "This file is gone, so this is the version that was sent.",
  };
  return (
    <section class="file-pane" aria-label={file.name}>
      <header class={`row ${file.state}`}>
        <span class="grow">{note[file.state]}</span>
        {(sent || file.state !== "unchanged" || file.sent_annotations > 0) && [
          version("current", "Now", file.annotations),
          version("sent", "As sent", file.sent_annotations),
        ]}
        <button type="button" class="button quiet icon" aria-label="Close file" onClick={() => leave({ thread })}>
          <X />
        </button>
      </header>
      {view.route === route &&
        (view.url ? <iframe key={view.url} title={file.name} src={view.url} /> : <p class="empty">{view.error}</p>)}
    </section>
  );
}
