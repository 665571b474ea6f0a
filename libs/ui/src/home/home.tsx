import { signal } from "@preact/signals";
import { counted } from "../design/words";
import { pairingToken } from "../session/pairing";
import { keepSocket } from "../session/socket";

interface Listing {
  url: string;
  mode: string;
  project: string;
  label: string;
  target?: string;
  startedAt: string;
  callerGone?: boolean;
}

const MODES: Record<string, string> = {
  plan: "Plan",
  annotate: "Document",
  review: "Code",
  archive: "Archive",
  "goal-setup": "Goal",
};

interface Waiting {
  paired: boolean;
  sessions?: Listing[];
  inbox?: { url: string; waiting: number } | null;
}

const state = signal<(Waiting & { offline?: boolean }) | undefined>(undefined);

export function watchSessions(): void {
  const token = pairingToken();
  addEventListener("hashchange", () => location.reload());
  const hangUp = keepSocket<Waiting>("/home", {
    greeting: () => ({ token }),
    onDrop() {
      state.value = { paired: true, offline: true };
    },
    onMessage(message) {
      state.value = message;
      document.title = message.sessions?.length ? `(${message.sessions.length}) Plannotator` : "Plannotator";
      if (!message.paired) hangUp();
    },
  });
}

/** Everything that waits for the reviewer. */
export function Home() {
  const inbox = state.value?.inbox;
  return (
    <>
      <Reviews />
      {inbox && (
        <ul>
          <li>
            <a href={inbox.url} target="_blank" rel="noreferrer">
              <span class="tag accent">Inbox</span>
              <strong class="grow">{counted(inbox.waiting, "thread")} waiting on you</strong>
            </a>
          </li>
        </ul>
      )}
    </>
  );
}

function Reviews() {
  if (!state.value) return null;
  const { paired, sessions = [], offline, inbox } = state.value;
  if (!paired) {
    return (
      <>
        <h1>Pair this browser</h1>
        <p>
          Run <code>plannotator sessions --open</code> where your agent runs, and open the link that it prints. From
          then on, this page lists every review that waits for you.
        </p>
      </>
    );
  }
  if (sessions.length === 0) {
    return (
      <>
        <h1>{offline ? "Plannotator is not running" : `${inbox?.waiting ? "No review" : "Nothing"} waits for you`}</h1>
        <p>Keep this tab open. When an agent asks for a review, it shows here.</p>
      </>
    );
  }
  return (
    <>
      <h1>{counted(sessions.length, "review")} waiting</h1>
      <ul>
        {sessions.map((session) => (
          <li key={session.url}>
            <a href={session.url} target="_blank" rel="noreferrer">
              <span class="tag accent">{MODES[session.mode] ?? session.mode}</span>
              <span class="grow">
                <strong>{session.label}</strong>
                <span class="soft">{[session.project, session.target].filter(Boolean).join(" · ")}</span>
              </span>
              {session.callerGone && <span class="tag amber">agent gone</span>}
              <time class="soft" dateTime={session.startedAt}>
                {new Date(session.startedAt).toLocaleString([], {
                  weekday: "short",
                  hour: "numeric",
                  minute: "2-digit",
                })}
              </time>
            </a>
          </li>
        ))}
      </ul>
    </>
  );
}
