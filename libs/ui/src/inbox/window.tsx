import { offline, paired } from "./api";
import { FirstRun } from "./connect";
import { DecisionsPage } from "./decisions";
import { ThreadList } from "./list";
import { NotificationOffer } from "./notifications";
import { place } from "./place";
import { latest } from "./rows";
import { SettingsPage } from "./settings";
import { Sidebar } from "./sidebar";
import { ThreadPane } from "./thread";

export function InboxWindow() {
  if (!paired.value) {
    return (
      <main class="page">
        <h1>Pair this browser</h1>
        <p>
          Run <code>plannotator inbox</code> in a terminal. It opens the Inbox with a secret that this browser keeps, so
          that only you can answer.
        </p>
      </main>
    );
  }
  return (
    <>
      {offline.value && (
        <p class="banner" role="status">
          The Inbox is not running. It starts when an agent writes, or with <code>plannotator inbox</code>. What you
          type is kept in this browser.
        </p>
      )}
      <NotificationOffer />
      <div class="panes">
        <Sidebar />
        <Panes />
      </div>
    </>
  );
}

function Panes() {
  const { thread, decisions, settings } = place.value;
  if (settings !== undefined) return <SettingsPage />;
  if (decisions !== undefined) return <DecisionsPage project={decisions} />;
  if (latest.value?.projects.length === 0) return <FirstRun />;
  return (
    <>
      <ThreadList />
      {thread ? (
        <ThreadPane key={thread} id={thread} />
      ) : (
        <main class="unchosen">
          <h1 class="visually-hidden">Inbox</h1>
          <p class="empty">
            Choose a thread, or press <kbd>j</kbd>.
          </p>
        </main>
      )}
    </>
  );
}
