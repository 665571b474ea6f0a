// Requests to the Inbox, with the owner's secret, and the socket that says when to ask again.
import { signal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { byId } from "../design/mount";
import { messageOf } from "../design/words";
import { ApiError, call } from "../session/api";
import { keepSocket } from "../session/socket";
import { readStored, writeStored } from "../session/storage";

const { serverSession } = JSON.parse(byId("boot").textContent ?? "");

/** A secret in the URL's fragment is stored and taken out of the address. */
function ownersKey(): string | undefined {
  const given = /^#key=(\w+)$/.exec(location.hash)?.[1];
  if (!given) return readStored<string>("localStorage", "inbox-key");
  writeStored("localStorage", "inbox-key", given);
  history.replaceState(null, "", location.pathname);
  return given;
}

const key = ownersKey();

export const paired = signal(key !== undefined);
export const offline = signal(false);
export const update = signal<{ version: string } | null>(null);
/** Goes up whenever the Inbox may have changed. */
export const changes = signal(0);

async function request<T>(method: string, route: string, body?: unknown): Promise<T> {
  try {
    return await call<T>(method, `inbox/${route}`, body, { Authorization: `Bearer ${key}` });
  } catch (error) {
    if (error instanceof ApiError && error.status === 401) paired.value = false;
    throw error;
  }
}

export const read = <T>(route: string) => request<T>("GET", route);

export async function post<T>(route: string, body: object = {}): Promise<T> {
  try {
    return await request<T>("POST", route, body);
  } finally {
    changes.value++;
  }
}

export const withQuery = (route: string, query: Record<string, string>) => `${route}?${new URLSearchParams(query)}`;

/** The answer of a route, asked for again after each change, but never twice at once. */
export function useRead<T>(route: string | undefined): { data?: T; error?: string; fresh: boolean } {
  const [result, setResult] = useState<{ route?: string; data?: T; error?: string }>({});
  useEffect(
    () => follow<T>(route, (next) => setResult((last) => ({ ...last, error: undefined, route, ...next }))),
    [route],
  );
  return { ...result, fresh: result.route === route };
}

/** Reports a route's answer now and after each change, until the returned function is called. */
export function follow<T>(
  route: string | undefined,
  report: (result: { data?: T; error?: string }) => void,
): () => void {
  let state: "idle" | "asking" | "stale" | "stopped" = route ? "idle" : "stopped";
  const is = (wanted: typeof state) => state === wanted;
  const ask = async () => {
    if (is("asking")) state = "stale";
    if (!route || !is("idle")) return;
    state = "asking";
    const result = await read<T>(route).then(
      (data) => ({ data }),
      // What is on screen stays there while the Inbox is out of reach.
      (error) => (error.unreachable ? undefined : { data: undefined, error: messageOf(error) }),
    );
    if (is("stopped")) return;
    if (result) report(result);
    const again = is("stale");
    state = "idle";
    if (again) setTimeout(ask, 100);
  };
  const unsubscribe = changes.subscribe(ask);
  return () => {
    state = "stopped";
    unsubscribe();
  };
}

export function connect(): void {
  keepSocket<{ serverSession: string; update: { version: string } | null }>(
    `${location.pathname.replace(/\/$/, "")}/live`,
    {
      greeting: () => ({ key }),
      onDrop() {
        offline.value = true;
      },
      onMessage(status) {
        if (status.serverSession !== serverSession) location.reload();
        offline.value = false;
        update.value = status.update;
        changes.value++;
      },
    },
  );
}
