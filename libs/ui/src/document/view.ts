// Which version of which document is on screen.
import { batch, computed, effect, signal } from "@preact/signals";
import { byId } from "../design/mount";
import { toastError } from "../design/toast";
import type { Question } from "../questions/types";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { connection } from "../session/live";

export interface View {
  /** "" for the reviewed document itself. */
  path: string;
  revision: string;
  isCurrent: boolean;
  /** The revision whose differences are marked, or "". */
  against: string;
  lastReviewed: string;
  /** The source offset at which each chunk starts. */
  chunkStarts: number[];
}

export interface Heading {
  level: number;
  text: string;
  id: string;
  line: number;
  chunk: number;
}

export interface Structure {
  outline: Heading[] | null;
  questions: Question[] | null;
  changes: { chunk: number; unasked?: boolean }[];
}

export const { noun, view: firstView } = boot.data as { noun: string; view: View };
export const article = byId("document");
export const view = signal(firstView);
/** The parts of the view that need all of the document. They arrive after the first paint. */
export const structure = signal<Structure | undefined>(undefined);
/** The latest revision of the reviewed document that has been on screen. */
export const seenRevision = signal(firstView.revision);

export const viewQuery = computed(() => {
  const { path, revision, against } = view.value;
  return { path, revision, against };
});

let latest = 0;

/** Shows another view. Without a revision it is the current one; against may be "last-review". */
export async function showView(wanted: { path: string; revision?: string; against?: string }): Promise<boolean> {
  const request = ++latest;
  try {
    const { html, ...next } = await get<View & { html: string }>("view", wanted);
    if (request !== latest) return false;
    const samePlace = next.path === view.peek().path;
    const top = scrollY;
    article.innerHTML = html;
    batch(() => {
      structure.value = undefined;
      view.value = next;
      if (next.path === "" && next.isCurrent) seenRevision.value = next.revision;
    });
    scrollTo(0, samePlace ? top : 0);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

export function watchStructure(): void {
  effect(() => {
    const query = viewQuery.value;
    if (connection.value !== "live" || structure.peek()) return;
    get<Structure>("structure", query).then(
      (loaded) => {
        if (viewQuery.peek() === query) structure.value = loaded;
      },
      () => {}, // asked for again when the connection is back
    );
  });
}
