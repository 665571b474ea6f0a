import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { keyLabel } from "../design/keys";
import { toastError } from "../design/toast";
import { counted } from "../design/words";
import { randomId, readStored, writeStored } from "../session/storage";
import { post, read } from "./api";
import { isAnswerable, settleCards } from "./card";
import { settleFile } from "./file";
import { answerTo } from "./picks";
import { rearrange } from "./rows";
import type { Message, Thread } from "./types";

interface LiveSession {
  session: string;
  label: string;
  busy: boolean;
  started_at: number;
}

/** The key stays until the words change, so that a Send which is repeated after a lost answer is stored once. */
interface Draft {
  words: string;
  key: string;
}

const picksIn = (message: Message) => message.cards.filter((card) => isAnswerable(card) && answerTo(card.stored));

/** Each session that asked gets its own answers. Words and annotations go to the one that wrote last. */
async function reply(thread: Thread, { words, key }: Draft): Promise<void> {
  await Promise.all([settleCards(), settleFile()]);
  const now = await read<Thread>(`threads/${thread.id}/view?last=1`);
  const byAgents = thread.messages.filter((message) => !message.by_person);
  const last = byAgents.at(-1);
  const answered = new Set(now.messages.filter((message) => picksIn(message).length > 0).map(({ session }) => session));
  for (const session of answered) {
    const asked = byAgents.findLast((message) => message.session === session);
    if (asked && asked !== last) {
      await post(`messages/${asked.id}/reply`, { idempotency_key: `${key}-${asked.id}`, annotation_ids: [] });
    }
  }
  if (last && (words.trim() || now.annotations > 0 || answered.has(last.session))) {
    await post(`messages/${last.id}/reply`, { idempotency_key: `${key}-${last.id}`, words });
  }
}

export function Composer({ thread }: { thread: Thread }) {
  const name = `inbox-draft:${thread.id}`;
  const draft = useSignal(readStored<Draft>("localStorage", name) ?? { words: "", key: randomId() });
  const sending = useSignal(false);
  /** Set while a new message is being written. */
  const sessions = useSignal<LiveSession[] | undefined>(undefined);
  const chosen = useSignal("");

  const write = (words: string) => {
    draft.value = { words, key: randomId() };
    writeStored("localStorage", name, words ? draft.value : undefined);
  };
  const { words } = draft.value;
  const picks = thread.messages.flatMap(picksIn).length;
  const carried = [
    picks > 0 && counted(picks, "answer"),
    thread.annotations > 0 && counted(thread.annotations, "annotation"),
  ];
  const to = sessions.value?.find(({ session }) => session === chosen.value);
  const ready = sessions.value ? Boolean(to && words.trim()) : Boolean(words.trim()) || carried.some(Boolean);

  const send = async () => {
    if (sending.peek() || (sessions.peek() && !ready)) return;
    sending.value = true;
    const sent = draft.peek();
    try {
      if (to)
        await post(`threads/${thread.id}/message`, { session: to.session, body: words, idempotency_key: sent.key });
      else await reply(thread, sent);
      if (draft.peek() === sent) write("");
      sessions.value = undefined;
      document.getElementById("words")?.blur();
      await rearrange();
    } catch (error) {
      toastError(error);
    } finally {
      sending.value = false;
    }
  };
  useEffect(() => {
    addEventListener("hostedsend", send);
    return () => removeEventListener("hostedsend", send);
  });

  const startNew = async () => {
    const live = (await read<{ sessions: LiveSession[] }>(`threads/${thread.id}/sessions`)).sessions;
    sessions.value = live;
    chosen.value = live.length === 1 ? (live[0]?.session ?? "") : "";
    document.getElementById("words")?.focus();
  };
  const agent = thread.messages.findLast((message) => !message.by_person)?.agent;
  return (
    <form
      class="composer"
      onSubmit={(event) => {
        event.preventDefault();
        send();
      }}
    >
      {sessions.value && <Addressee sessions={sessions.value} choose={(session) => (chosen.value = session)} to={to} />}
      <textarea
        id="words"
        class="field"
        aria-label={sessions.value ? "New message" : "Reply"}
        placeholder={sessions.value ? "New message…" : `Reply to ${agent}…`}
        value={words}
        onInput={(event) => write(event.currentTarget.value)}
      />
      <div class="row">
        <button
          type="button"
          id="reply"
          class="button quiet"
          aria-pressed={!sessions.value}
          onClick={() => {
            sessions.value = undefined;
            document.getElementById("words")?.focus();
          }}
        >
          {sessions.value?.length === 0 ? "Reply instead" : "Reply"}
        </button>
        <button
          type="button"
          id="new-message"
          class="button quiet"
          aria-pressed={Boolean(sessions.value)}
          onClick={() => startNew().catch(toastError)}
        >
          New message
        </button>
        <span class="grow" />
        <button type="submit" class="button primary" title={keyLabel("Mod+Enter")} disabled={!ready || sending.value}>
          Send {!sessions.value && carried.filter(Boolean).join(" and ")}
        </button>
      </div>
    </form>
  );
}

function Addressee({
  sessions,
  to,
  choose,
}: {
  sessions: LiveSession[];
  to?: LiveSession;
  choose: (session: string) => void;
}) {
  if (sessions.length === 0) return <p role="status">No agent session is running in this project.</p>;
  const describe = ({ label, session, busy, started_at: started }: LiveSession) =>
    [
      label,
      started ? `since ${new Date(started).toTimeString().slice(0, 5)}` : session.slice(-6),
      busy ? "working" : "idle",
    ].join(" · ");
  return (
    <fieldset aria-label="Send to">
      {sessions.map((each) => (
        <label key={each.session} class="row">
          <input type="radio" name="session" checked={each === to} onChange={() => choose(each.session)} />
          To {describe(each)}
        </label>
      ))}
    </fieldset>
  );
}
