// Which diff is shown, and the viewer's model of it.
import { computed, effect, signal, untracked } from "@preact/signals";
import { createRef } from "preact";
import { toast, toastError } from "../design/toast";
import { messageOf } from "../design/words";
import { type Requester, type Style, ViewApi } from "../diff/api";
import { DiffModel } from "../diff/model";
import type { Viewport } from "../diff/viewport";
import { ApiError, apiPath, call } from "../session/api";
import { boot } from "../session/boot";
import { latestRevision, subjectState } from "../session/live";
import { settings } from "../settings/store";
import { isViewed } from "./viewed";

/** Two rounds to compare. from is 0 for no such comparison, and to is 0 for the present. */
export interface RoundPair {
  from: number;
  to: number;
}

/** The JSON of the service's pageState. */
export interface ReviewState {
  view: string;
  diffType: string;
  base: string;
  name: string;
  label: string;
  usesBase: boolean;
  rounds: RoundPair;
  repository: boolean;
  worktree?: string;
  staging?: Record<string, "untracked" | "unstaged" | "partly" | "staged">;
  behind?: boolean;
  notice?: string;
}

export const NO_ROUNDS: RoundPair = { from: 0, to: 0 };

/** The server's state, which is ahead of the screen while a new view loads. */
const latest = computed(() => (subjectState.value ?? (boot.data as { state: unknown }).state) as ReviewState);
const latestView = computed(() => latest.value.view);

export const state = signal(latest.peek());
export const model = signal<DiffModel>();
export const failure = signal<string>();
/** The side panels wait for this, which splits the page's longest task in two. */
export const rowsPainted = signal(false);
export const busy = signal(false);
export const viewport = createRef<Viewport>();
/** The revision of the diff that is on screen. */
export const shownRevision = signal("");

const narrowScreen = matchMedia("(max-width: 1000px)");
/** There is no room for two columns. */
export const narrow = signal(narrowScreen.matches);
narrowScreen.addEventListener("change", () => {
  narrow.value = narrowScreen.matches;
});

const split = computed(() => !narrow.value && settings.value.diffOptions.diffStyle !== "unified");
const ignoreSpace = computed(() => settings.value.diffOptions.hideWhitespace);
const style = computed((): Style => ({ split: split.value, ignoreSpace: ignoreSpace.value }));
export const wrap = computed(() => settings.value.diffOptions.overflow !== "scroll");

const request: Requester = (path, body) => call(body ? "POST" : "GET", path, body);

/** Being offline has its own notice, and a view that was replaced is about to be reloaded. */
export function report(error: unknown): void {
  if (!(error instanceof ApiError && (error.unreachable || error.status === 410))) toastError(error);
}

let loading = Promise.resolve();

/** Keeps the model in step with the server's view and the reader's style, and the reader in their place. */
export function watchView(): void {
  effect(() => {
    const [view, wanted] = [latestView.value, style.value];
    loading = untracked(() => load(view, wanted)).catch((error) => {
      if (model.peek()) report(error);
      else failure.value = messageOf(error);
    });
  });
  effect(() => {
    if (latest.value.view !== model.value?.api.id) return;
    const before = state.peek();
    state.value = latest.value;
    const revision = latestRevision.value ?? "";
    if (
      shownRevision.peek() &&
      revision !== shownRevision.peek() &&
      before.label === latest.value.label &&
      !busy.peek()
    ) {
      toast("The diff has changed. Files that changed are no longer marked as viewed.");
    }
    shownRevision.value = revision;
  });
}

async function load(view: string, wanted: Style) {
  const old = model.peek();
  const next =
    old?.api.id === view ? old : new DiffModel(new ViewApi(request, apiPath, view), wanted, report, isViewed);
  const sameComparison =
    state.peek().label === latest.peek().label && samePair(state.peek().rounds, latest.peek().rounds);
  const place = sameComparison ? viewport.current?.position() : undefined;
  await next.load(wanted);
  const file = place && next.find(place.path);
  if (file) {
    const row = place.side && place.line ? await next.rowOf(file, place.side, place.line) : undefined;
    next.goTo({ file, row: file.closed ? undefined : row, align: "top" });
  } else if (!old) {
    // The server's first screen stays up until there are rows to put in its place.
    await next.fetchFirstScreen();
  }
  if (view === latestView.peek()) model.value = next;
}

export const samePair = (a: RoundPair, b: RoundPair) => a.from === b.from && a.to === b.to;

/** Runs a request that changes the view, and resolves when the new one is on screen. */
export async function changeView(route: string, body: object): Promise<void> {
  busy.value = true;
  try {
    const answer = await call<Partial<ReviewState>>("POST", route, body);
    if (answer.view && answer.view !== latestView.peek()) await arrivalOf(answer.view);
    await loading;
  } catch (error) {
    toastError(error);
  } finally {
    busy.value = false;
  }
}

/** Waits for the socket, which brings a view together with the places of its comments. */
function arrivalOf(view: string) {
  return new Promise<void>((resolve) => {
    const before = latestView.peek();
    const stop = latestView.subscribe((now) => {
      if (now === view || now !== before) queueMicrotask(() => resolve(stop()));
    });
  });
}

/** Reads a comparison afresh. What is left out stays as it is, but for the rounds. */
export const show = (choice: { diffType?: string; base?: string; rounds?: RoundPair }) => changeView("show", choice);
export const refresh = () => show({ rounds: state.peek().rounds });
