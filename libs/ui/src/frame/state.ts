// What the review page knows of its frame.
import { computed, signal } from "@preact/signals";
import { view } from "../document/view";
import { boot } from "../session/boot";
import { readStored, writeStored } from "../session/storage";
import type { Layout, ToFrame } from "./protocol";

/** The answer of libs/framed. */
export interface Address {
  origin: string;
  enter: string;
  secondPort: number;
  start: string;
}

export const kind = computed(() => view.value.embedded?.frame);
export const address = signal<Address | undefined>(undefined);
/** The document in the frame, as its bridge announced it. */
export const loaded = signal<{ route: string; revision: string } | undefined>(undefined);
/** Why the frame does not show what is under review. */
export const trouble = signal("");
/** The page wants IndexedDB, which this browser denies to a frame of another site. */
export const databaseDenied = signal(false);
export const NO_LAYOUT: Layout = { marks: {}, picked: [] };
export const layout = signal(NO_LAYOUT);
export const frame: { element?: HTMLIFrameElement | null } = {};

/** Whether the frame shows the app, or the file itself. */
export const isOnSubject = computed(
  () => loaded.value !== undefined && (kind.value === "app" || loaded.value.revision !== ""),
);

const modeKey = `pointing:${boot.subjectKey}`;
export const pointing = signal(readStored<boolean>("sessionStorage", modeKey) ?? true);

export function setPointing(on: boolean): void {
  pointing.value = on;
  writeStored("sessionStorage", modeKey, on);
}

export function send(message: ToFrame): void {
  const to = address.peek();
  if (to && loaded.peek()) frame.element?.contentWindow?.postMessage(message, to.origin);
}

/** Loads a route of the framed origin, with or without the bridge's help. */
export function enter(route: string): void {
  const to = address.peek();
  loaded.value = undefined;
  if (to) frame.element?.contentWindow?.location.replace(to.enter + encodeURIComponent(route));
}

const pathOf = (route = "") => route.replace(/[?#].*/s, "");

/** Keeps the scroll position where it can. */
export function reload(): void {
  const [now, start = "/"] = [loaded.peek()?.route, address.peek()?.start];
  if (isOnSubject.peek() && (kind.peek() === "app" || pathOf(now) === start)) send({ type: "reload" });
  else enter(start);
}

/** Two routes are one page if they differ only in an anchor. A hash router's "#/" is not one. */
export const pageOf = (route: string) => route.replace(/#(?![/!]).*/s, "");
