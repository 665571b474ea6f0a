// Which version of which document is on screen.
import { batch, computed, effect, signal } from "@preact/signals";
import { byId } from "../design/mount";
import { toastError } from "../design/toast";
import { baseName } from "../design/words";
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
  /** Why the document does not look as the reader may expect. */
  notice?: string;
  /** Set for a document that shows itself, in a frame. */
  embedded?: { frame: "file" | "app" };
  /** The source offset at which each chunk starts. */
  chunkStarts: number[];
  /** Only the beginning of a long text, which came with the page. */
  partial?: boolean;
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

/** The JSON of folder.Entry. The main document has no path. */
export interface Entry {
  name: string;
  path?: string;
  folder?: string;
  detail?: string;
  time?: string;
}

/** What a review of several documents lists: these entries, or the files under this folder, starting with top. */
type List = { entries?: Entry[]; folder?: string; top?: unknown };

export const { noun, list, view: firstView } = boot.data as { noun: string; list: List | null; view: View };
export const article = byId("document");
export const view = signal(firstView);
/** The parts of the view that need all of the document. They arrive after the first paint. */
export const structure = signal<Structure | undefined>(undefined);
/** The latest revision of each document that has been on screen, by its path. */
export const seen = signal(new Map([[firstView.path, firstView.revision]]));

/** Whether annotations without a path are on a document, rather than on the review as a whole. */
export const hasMain = !list || (list.entries?.some((entry) => !entry.path) ?? false);

/** The path of a file from the reviewed folder, with slashes, if it is in there. */
export function inFolder(path: string): string | undefined {
  const [file = "", root] = [path, list?.folder].map((each) => each?.replaceAll("\\", "/").replace(/\/$/, ""));
  return list?.folder && file.startsWith(`${root}/`) ? file.slice(`${root}/`.length) : undefined;
}

/** What a sentence that begins with this document calls it. */
export const nameOf = (path: string) => (path ? baseName(path) : `The ${noun}`);

/** Whether the document is drawn by this page, and so can be searched and compared here. */
export const isText = () => !view.value.embedded;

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
      if (next.isCurrent) seen.value = new Map(seen.peek()).set(next.path, next.revision);
    });
    scrollTo(0, samePlace ? top : 0);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

export function watchStructure(): void {
  if (firstView.partial) showView(viewQuery.value);
  effect(() => {
    const query = viewQuery.value;
    if (connection.value !== "live" || structure.peek() || view.peek().partial) return;
    get<Structure>("structure", query).then(
      (loaded) => {
        if (viewQuery.peek() === query) structure.value = loaded;
      },
      () => {}, // asked for again when the connection is back
    );
  });
}
