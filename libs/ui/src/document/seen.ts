// Which version of each document the reader has seen, so that no change passes unread into a decision.
import { computed, effect } from "@preact/signals";
import { toast } from "../design/toast";
import { get } from "../session/api";
import { connection, latestRevision, subjectState } from "../session/live";
import { nameOf, seen, showView, view } from "./view";

/** The documents that the server has open, by path. One that is merely linked to is not reviewed. */
const documents = computed(
  () =>
    (subjectState.value as { documents?: Record<string, { revision: string; reviewed: boolean }> })?.documents ?? {},
);

/** The paths of the documents that have changed since they were last on screen. */
export const changedPaths = computed(() =>
  [...seen.value]
    .filter(([path, revision]) => (documents.value[path]?.revision ?? revision) !== revision)
    .map(([path]) => path),
);

const unread = () => changedPaths.value.find((path) => documents.value[path]?.reviewed);

/** The revision that a decision names. While a change is unread, it is one that the server refuses. */
export const shownRevision = () => (unread() === undefined && latestRevision.value) || "unread";

/** What to compare a document with when it is opened. */
export const baselineOf = (path: string) =>
  (changedPaths.peek().includes(path) && seen.peek().get(path)) || "last-review";

async function showChange(path: string): Promise<void> {
  const before = seen.peek().get(path);
  // The marks reach back to the first change that the reader has not yet put away.
  const against = (view.peek().path === path && view.peek().against) || before;
  if ((await showView({ path, against })) && view.peek().revision !== before) {
    toast(`${nameOf(path)} has changed.${view.peek().against ? " The changes are marked." : ""}`);
  }
}

/** Shows a change that the reader has not seen, if there is one. */
export function showUnread(): void {
  const path = unread();
  if (path !== undefined && path !== view.peek().path) showChange(path);
}

export function watchSeen(): void {
  const told = new Map<string, string | undefined>();
  effect(() => {
    for (const path of changedPaths.value) {
      const revision = documents.value[path]?.revision;
      if (told.get(path) === revision) continue;
      told.set(path, revision);
      if (path === view.peek().path) showChange(path);
      else if (documents.value[path]?.reviewed) {
        toast(`${nameOf(path)} has changed.`, { action: { label: "Show", run: () => showChange(path) } });
      }
    }
  });
  // A session that was resumed follows only the documents that it is asked for.
  effect(() => {
    if (connection.value !== "live") return;
    told.clear();
    for (const path of seen.peek().keys()) {
      if (path && !documents.peek()[path]) get("revision", { path }).catch(() => {});
    }
  });
}
