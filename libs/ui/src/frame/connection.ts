// Opens the framed origin, answers its bridge, and reloads it when its file changes.
import { batch, computed, effect } from "@preact/signals";
import { activeId } from "../comments/store";
import { toastError } from "../design/toast";
import { messageOf } from "../design/words";
import { visitDocument } from "../document/links";
import { view } from "../document/view";
import { call, get } from "../session/api";
import { boot } from "../session/boot";
import { connection, subjectState } from "../session/live";
import { readStored, writeStored } from "../session/storage";
import { marks } from "./marks";
import { pick, takeKeyboard } from "./picking";
import type { FromFrame, Sighting } from "./protocol";
import { receive } from "./receive";
import {
  type Address,
  address,
  databaseDenied,
  frame,
  kind,
  layout,
  loaded,
  NO_LAYOUT,
  pointing,
  reload,
  send,
  trouble,
} from "./state";

const path = computed(() => (kind.value ? view.value.path : undefined));
const secondPortKey = `second-port:${boot.subjectKey}`;
let needsSecondPort = readStored<boolean>("sessionStorage", secondPortKey) ?? false;
const routeKey = `route:${boot.subjectKey}`;

/** An app opens where this tab left it, after a reload and in the next round. */
export const firstRoute = (start: string) =>
  (kind.peek() === "app" && readStored<string>("sessionStorage", routeKey)) || start;

const storageKey = () => `frame-storage:${boot.subjectKey}:${path.peek()}`;

/** What the frame's stand-in for storage held last. */
export const storedForFrame = () => readStored<string>("sessionStorage", storageKey());

/** On a second port the frame is of the review's own site, and is denied nothing. */
export function moveToSecondPort(): Promise<void> {
  needsSecondPort = true;
  writeStored("sessionStorage", secondPortKey, true);
  databaseDenied.value = false;
  return open(view.peek().path);
}

async function open(wanted: string): Promise<void> {
  try {
    const given = await get<Address>("frame", {
      path: wanted,
      secondPort: needsSecondPort ? "1" : "",
    });
    if (wanted !== path.peek() || given.enter === address.peek()?.enter) return;
    loaded.value = undefined;
    address.value = given;
    if (needsSecondPort || !new URL(given.origin).hostname.endsWith(".localhost")) return;
    // Some browsers, such as older Safari, do not resolve names under localhost.
    await fetch(`${given.origin}/.plannotator/ping`, { mode: "no-cors" }).catch(async () => {
      if (loaded.peek() || connection.peek() === "offline") return;
      needsSecondPort = true;
      await open(wanted);
    });
  } catch (error) {
    if (!address.peek()) trouble.value = messageOf(error);
  }
}

const LEFT = "The frame has left the page under review. Reload to go back.";
let greetings = 0;
let greetingsSettled = 0;

/** A document without the bridge is another site's, or the browser's own error page. */
export function onFrameLoad(): void {
  const before = greetingsSettled;
  greetingsSettled = greetings;
  // The greeting of a quick page may come after its load event.
  setTimeout(() => {
    greetingsSettled = Math.max(greetingsSettled, Math.min(greetings, before + 1));
    if (greetings > before) return;
    const port = greetings === 0 && address.peek()?.secondPort;
    trouble.value = port
      ? `The page is served on port ${port}, which this browser cannot reach. Forward or open that port, then reload.`
      : LEFT;
    loaded.value = undefined;
  }, 1000);
}

async function followLink(route: string): Promise<void> {
  const from = view.peek().path;
  const { file } = await get<{ file: string }>("frame/link", {
    path: from,
    to: decodeURIComponent(route.replace(/[?#].*/s, "")),
  });
  await visitDocument((await get<{ path: string }>("link", { from, to: file })).path);
}

let sightings: Record<string, Sighting> = {};
let sightingsTimer = 0;

function reportSightings(): void {
  if (sightingsTimer) return;
  sightingsTimer = window.setTimeout(() => {
    sightingsTimer = 0;
    if (Object.keys(sightings).length > 0) call("PUT", "frame/sightings", sightings).catch(() => {}); // sent again on reconnecting
  }, 200);
}

function handle(message: FromFrame): void {
  switch (message.type) {
    case "hello":
    case "route": {
      const { route, revision } = message;
      const isElsewhere = kind.peek() === "file" && !revision;
      if (message.type === "hello") greetings++;
      batch(() => {
        if (message.type === "hello") layout.value = NO_LAYOUT;
        loaded.value = { route, revision };
        trouble.value = isElsewhere ? LEFT : "";
      });
      if (kind.peek() === "app") writeStored("sessionStorage", routeKey, route);
      else if (isElsewhere && navigator.userActivation.isActive) followLink(route).catch(() => {}); // the bar says where it is
      return;
    }
    case "link":
      if (kind.peek() === "file" && navigator.userActivation.isActive) followLink(message.route).catch(toastError);
      return;
    case "stored":
      writeStored("sessionStorage", storageKey(), message.stored);
      return;
    case "databaseDenied":
      databaseDenied.value = !needsSecondPort;
      return;
    case "layout":
      layout.value = message.layout;
      return;
    case "pick":
      pick(message.picked);
      return;
    case "activate":
      if (!pointing.peek() || !marks.peek().some((each) => each.id === message.id)) return;
      pick(undefined);
      takeKeyboard();
      activeId.value = message.id;
      return;
    case "sightings":
      for (const { id, report } of marks.peek()) {
        const sighting = report ? message.sightings[id] : undefined;
        // What was found once, in a dialog that has closed since, is still there.
        if (sighting && (sighting.element || !sightings[id]?.element)) sightings[id] = sighting;
      }
      reportSightings();
  }
}

function watchFile(): void {
  const assetChanges = computed(
    () =>
      (subjectState.value as { documents?: Record<string, { assetChanges?: number }> })?.documents?.[view.value.path]
        ?.assetChanges ?? 0,
  );
  let before = { path: path.peek(), revision: view.peek().revision, assets: 0 };
  effect(() => {
    const now = { path: path.value, revision: view.value.revision, assets: assetChanges.value };
    const isStale = now.revision !== before.revision && now.revision !== loaded.peek()?.revision;
    if (kind.peek() === "file" && now.path === before.path && (isStale || now.assets > before.assets)) reload();
    before = now;
  });
}

export function watchConnection(): void {
  addEventListener("message", (event) => {
    if (!frame.element || event.source !== frame.element.contentWindow || event.origin !== address.peek()?.origin)
      return;
    const message = receive(event.data);
    if (message) handle(message);
  });
  effect(() => {
    const wanted = path.value;
    address.value = loaded.value = undefined;
    layout.value = NO_LAYOUT;
    trouble.value = "";
    databaseDenied.value = false;
    sightings = {};
    if (wanted !== undefined) open(wanted);
  });
  // A resumed session serves the same origin again once it is asked to.
  let wasOffline = false;
  effect(() => {
    const wanted = path.peek();
    if (connection.value === "live" && wasOffline && wanted !== undefined) open(wanted).then(reportSightings);
    wasOffline = connection.value === "offline";
  });
  // Typing changes a comment and not its mark, and the frame should not hear even the rhythm of it.
  const described = computed(() => JSON.stringify(marks.value));
  effect(() => {
    if (loaded.value) send({ type: "marks", marks: JSON.parse(described.value) });
  });
  watchFile();
}
