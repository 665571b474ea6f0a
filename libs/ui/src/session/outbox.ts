// Every change that the reviewer makes waits here, and in local storage, until the server has it on disk.
// What is left when a tab closes is sent by the next tab on the same subject.
import { computed, signal } from "@preact/signals";
import { messageOf } from "../design/words";
import { ApiError, call } from "./api";
import { boot } from "./boot";
import { readStored, storedKeys, writeStored } from "./storage";

export interface Change {
  /** A later change with the same key replaces this one. */
  key: string;
  method: "PUT" | "DELETE";
  route: string;
  body?: unknown;
  /** The server's version that includes it, once it has been acknowledged. */
  version?: number;
  /** Why the server refuses it. */
  refusal?: string;
}

const PREFIX = `outbox:${boot.subjectKey}:`;
/** The pause between requests while someone types. */
const TYPING_MS = 120;

const changes = signal(new Map<string, Change>());
/** Changes that the server has only in memory. They stay in local storage. */
const unsaved = new Set<string>();
let sending: Promise<void> | undefined;
let shownVersion = -1;

/** What the page must show on top of the server's state. */
export const pending = computed(() => [...changes.value.values()]);

for (const name of storedKeys("localStorage")) {
  const change = name.startsWith(PREFIX) && readStored<Change>("localStorage", name);
  if (change) changes.peek().set(change.key, change);
}

export function enqueue(change: Change): void {
  writeStored("localStorage", PREFIX + change.key, change);
  replace(change);
  flush();
}

/** Sends what waits. It resolves when all has been sent or refused, or the server is out of reach. */
export function flush(): Promise<void> {
  sending ??= sendAll().finally(() => {
    sending = undefined;
  });
  return sending;
}

/** Resolves once the server has every change, and otherwise says why it has not. */
export async function settle(): Promise<void> {
  await flush();
  const stuck = pending.peek().find((change) => change.version === undefined);
  if (!stuck) return;
  throw new Error(
    stuck.refusal
      ? `A comment could not be saved: ${stuck.refusal}`
      : "Plannotator cannot be reached. Your comments are kept in this browser.",
  );
}

/** Forgets the changes that the server's state now includes. */
export function caughtUp(version: number): void {
  shownVersion = version;
  const included = (change: Change) => change.version !== undefined && change.version <= version;
  if (pending.peek().some(included)) changes.value = new Map([...changes.peek()].filter(([, each]) => !included(each)));
  flush();
}

/** Drops the stored copies of changes that the server has written or delivered after all. */
export function releaseUnsaved(): void {
  for (const key of unsaved) {
    if (!changes.peek().has(key) || changes.peek().get(key)?.version)
      writeStored("localStorage", PREFIX + key, undefined);
  }
  unsaved.clear();
}

function replace(change: Change): void {
  changes.value = new Map(changes.peek()).set(change.key, change);
}

async function sendAll(): Promise<void> {
  const next = () => pending.peek().find((change) => change.version === undefined && !change.refusal);
  for (let change = next(); change; change = next()) {
    let result: Partial<Change>;
    let stored = false;
    try {
      const answer = await call<{ version: number; stored: boolean }>(change.method, change.route, change.body);
      result = { version: answer.version };
      stored = answer.stored;
    } catch (error) {
      if (error instanceof ApiError && error.unreachable) return;
      result = { refusal: messageOf(error) };
    }
    if (changes.peek().get(change.key) !== change) {
      await new Promise((resume) => setTimeout(resume, TYPING_MS));
      continue;
    }
    replace({ ...change, ...result });
    if (!result.refusal) unsaved.add(change.key);
    if (stored) releaseUnsaved();
    caughtUp(shownVersion);
  }
}
