import { ArrowLeft } from "lucide-preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { toast, toastError } from "../design/toast";
import { counted } from "../design/words";
import { post, useRead, withQuery } from "./api";
import { isAnswerable } from "./card";
import { Composer } from "./composer";
import { FilePane } from "./file";
import { MessageView } from "./message";
import { savePicks } from "./picks";
import { go, linkTo, place } from "./place";
import { rearrange, visibleRows } from "./rows";
import type { Thread } from "./types";

const PAGE = 20;

async function setResolved(id: string, resolved: boolean): Promise<void> {
  const rows = visibleRows.peek().map((row) => row.thread_id);
  const next = rows[rows.indexOf(id) + 1];
  await savePicks();
  await post(`messages/${id}/resolve`, { resolved });
  if (resolved) toast("Resolved", { action: { label: "Undo", run: () => setResolved(id, false).catch(toastError) } });
  const thread = resolved ? next : id;
  go(thread ? { thread } : {});
  await rearrange();
}

export function ThreadPane({ id }: { id: string }) {
  const [last, setLast] = useState(PAGE);
  const { message, file: fileId } = place.value;
  const { data: thread, error } = useRead<Thread>(
    withQuery(`threads/${id}/view`, { last: String(last), message: message ?? fileId ?? "" }),
  );
  const newest = thread?.messages.at(-1)?.id;

  useEffect(() => {
    const noteSeen = () => {
      if (newest && !document.hidden) post(`threads/${id}/seen`, { message_id: newest }).catch(() => {});
    };
    noteSeen();
    document.addEventListener("visibilitychange", noteSeen);
    return () => document.removeEventListener("visibilitychange", noteSeen);
  }, [newest]);

  // The thread opens where the person is needed, and follows their own reply. An agent's message moves nothing.
  const lastSent = thread?.messages.findLast((each) => each.by_person)?.id;
  useLayoutEffect(() => {
    const asking = thread?.messages.find((each) => each.cards.some(isAnswerable))?.id;
    document.getElementById(message ?? asking ?? newest ?? "")?.scrollIntoView();
  }, [thread === undefined, message, lastSent]);

  if (!thread) {
    return (
      <main class="thread">
        {error && (
          <p class="empty">
            This thread cannot be opened: {error}. <a href={linkTo({})}>Back to the list</a>
          </p>
        )}
      </main>
    );
  }
  const file = thread.messages.flatMap((each) => each.files).find((each) => each.id === fileId);
  return (
    <>
      <main class="thread">
        <header class="row">
          <button type="button" class="button quiet icon back" aria-label="Back to the list" onClick={() => go({})}>
            <ArrowLeft />
          </button>
          <div class="grow">
            <h1>{thread.subject}</h1>
            <span class="soft">{[thread.project.name, thread.name].filter(Boolean).join(" · ")}</span>
          </div>
          <button
            type="button"
            id="resolve"
            class="button"
            title="e"
            onClick={() => setResolved(id, !thread.resolved).catch(toastError)}
          >
            {thread.resolved ? "Reopen" : "Resolve"}
          </button>
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
        <div class="scrolls" tabIndex={0}>
          {thread.messages.map((each, index) => [
            index === 1 && thread.folded > 0 && (
              <button key="earlier" type="button" class="button quiet more" onClick={() => setLast(last * 4)}>
                {counted(thread.folded, "earlier message")}
              </button>
            ),
            <MessageView key={each.id} message={each} thread={id} />,
          ])}
        </div>
        {thread.resolved ? (
          <p class="composer soft">This thread is resolved. Reopen it to reply.</p>
        ) : (
          <Composer thread={thread} />
        )}
      </main>
      {file && <FilePane file={file} thread={id} />}
    </>
  );
}
