// The server's state, as its socket reports it.
import { batch, signal } from "@preact/signals";
import type { Comment } from "../comments/types";
import { ApiError, apiPath, get } from "./api";
import { boot } from "./boot";
import { caughtUp } from "./outbox";
import { keepSocket } from "./socket";
import { randomId, readStored, writeStored } from "./storage";
import { rememberWaiting, startWaiting, stopWaiting } from "./wait";

export type Outcome = "approved" | "annotated" | "dismissed";

interface Update {
  version: number;
  revision: string;
  upsert?: Comment[];
  remove?: string[];
  marks?: Record<string, string>;
  state?: unknown;
  callerGone: boolean;
  unsaved?: string;
  outcome?: Outcome;
  now: number;
}

export const connection = signal<"connecting" | "live" | "offline" | "ended">("connecting");
export const callerGone = signal(false);
/** Why the server cannot write the draft to disk. */
export const unsaved = signal<string | undefined>(undefined);
export const outcome = signal<Outcome | undefined>(undefined);
/** The revision of the subject that the server has now. */
export const latestRevision = signal<string | undefined>(undefined);
/** What a session.Stateful subject says of itself. */
export const subjectState = signal<unknown>(undefined);
export const storedComments = signal(new Map<string, Comment>());
export const storedMarks = signal<Record<string, string>>({});

let heardFromCaller = boot.startedAt + 1;
let hangUp = () => {};

const waiting = () => ({ path: location.pathname, key: boot.waitKey, since: heardFromCaller });
export const waitForNextRound = () => (boot.hosted ? undefined : startWaiting(waiting));

export function connect(): void {
  // The id outlives a reload and a discarded tab, so the server does not count one tab twice.
  const tab = readStored<string>("sessionStorage", "tab") ?? randomId();
  writeStored("sessionStorage", "tab", tab);
  const page = randomId();
  hangUp = keepSocket<Update>(`${apiPath}live?tab=${tab}&page=${page}`, { onMessage: apply, onDrop: dropped });
  addEventListener("pagehide", (event) => {
    if (!event.persisted && !outcome.peek()) {
      fetch(`${apiPath}leave?page=${page}`, { method: "POST", keepalive: true }).catch(() => {});
    }
  });
}

/** Ends the session for this tab. Only feedback is followed by another round. */
export function conclude(decided: Outcome): void {
  hangUp();
  outcome.value = decided;
  if (decided === "annotated" || callerGone.peek()) {
    waitForNextRound();
  } else {
    stopWaiting();
    rememberWaiting(undefined);
  }
}

function apply(update: Update, first: boolean): void {
  if (!update.callerGone) heardFromCaller = Math.max(heardFromCaller, update.now);
  rememberWaiting(waiting());
  if (update.outcome) {
    conclude(update.outcome);
    return;
  }
  if (update.callerGone) waitForNextRound();
  else if (first) stopWaiting();
  batch(() => {
    if (first || update.upsert || update.remove) {
      const comments = new Map(first ? [] : storedComments.peek());
      for (const comment of update.upsert ?? []) comments.set(comment.id, comment);
      for (const id of update.remove ?? []) comments.delete(id);
      storedComments.value = comments;
    }
    if (JSON.stringify(update.marks ?? {}) !== JSON.stringify(storedMarks.peek()))
      storedMarks.value = update.marks ?? {};
    if (JSON.stringify(update.state) !== JSON.stringify(subjectState.peek())) subjectState.value = update.state;
    latestRevision.value = update.revision;
    callerGone.value = update.callerGone;
    unsaved.value = update.unsaved;
    connection.value = "live";
    caughtUp(update.version);
  });
}

function dropped(): void {
  connection.value = "offline";
  waitForNextRound();
  // A socket cannot say why it was refused.
  get("external-annotations", { since: "0" }).catch((error) => {
    if (!(error instanceof ApiError) || error.code !== "ended" || connection.peek() === "live") return;
    hangUp();
    connection.value = "ended";
  });
}
