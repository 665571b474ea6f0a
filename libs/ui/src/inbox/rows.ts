// The list's rows. What agents do never moves a row under the person: it waits until they act.
import { batch, computed, effect, signal } from "@preact/signals";
import { follow, read, withQuery } from "./api";
import { project } from "./place";
import type { List, Row } from "./types";

const PAGE = 25;

const limit = signal(PAGE);
const route = computed(() => withQuery("threads", { project: project.value, limit: String(limit.value) }));
const arranged = signal<List | undefined>(undefined);

const painted = signal(false);

/** The first frame has only what can be on screen. */
export const drawn = <T>(items: T[]) => (painted.value ? items : items.slice(0, 14));

export const latest = signal<List | undefined>(undefined);
export const quietOpen = signal(false);

const rowsOf = (list: List | undefined) => list?.sections.flatMap((section) => section.threads) ?? [];
const byThread = (list: List | undefined) => new Map(rowsOf(list).map((row) => [row.thread_id, row]));

/** The sections as they were arranged, with each row's present content. */
export const sections = computed(() => {
  const now = byThread(latest.value);
  return arranged.value?.sections
    .map((section) => ({ ...section, threads: section.threads.map((row) => now.get(row.thread_id) ?? row) }))
    .filter((section) => section.total > 0);
});

export const visibleRows = computed(
  () => sections.value?.flatMap((section) => (section.id !== "quiet" || quietOpen.value ? section.threads : [])) ?? [],
);

/** How many threads an agent has written in since the list was arranged. */
export const arrivals = computed(() => {
  const since = arranged.value?.newest?.last_at ?? "";
  const isNew = (row: Row | null | undefined): row is Row =>
    row?.last_author === "agent" && row.last_at > since && (!project.value || row.project.id === project.value);
  // The newest may be past the end of its section's page.
  return new Set([...rowsOf(latest.value), latest.value?.newest].filter(isNew).map((row) => row.thread_id)).size;
});

/** Arranges the list as it is now. */
export async function rearrange(): Promise<void> {
  const asked = route.peek();
  const list = await read<List>(asked).catch(() => latest.peek());
  if (asked !== route.peek()) return;
  batch(() => {
    latest.value = arranged.value = list;
  });
}

export function showMore(): void {
  limit.value *= 4;
}

/** Runs once the first rows are on screen, or have failed to come. */
export function afterFirstPaint(run: () => void): void {
  painted.subscribe((done) => done && run());
}

export function watchRows(): void {
  const notePainted = () => (painted.value = true);
  setTimeout(notePainted, 1000);
  effect(() => {
    if (arranged.value && !painted.peek()) requestAnimationFrame(() => setTimeout(notePainted));
  });
  effect(() => {
    let first = true;
    return follow<List>(route.value, ({ data }) =>
      batch(() => {
        if (!data) return;
        latest.value = data;
        if (first || rowsOf(arranged.peek()).length === 0) arranged.value = data;
        first = false;
      }),
    );
  });
}
