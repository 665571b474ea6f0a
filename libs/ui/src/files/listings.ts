// The rows of the document list: a given few, or the parts of a folder that the reader has opened.
import { computed, effect, signal } from "@preact/signals";
import { type Entry, list } from "../document/view";
import { get } from "../session/api";
import { connection } from "../session/live";

/** The JSON of folder.Listing. */
interface Listing {
  entries: Entry[];
  total: number;
  documents: number;
  reading: boolean;
  truncated: boolean;
}

export interface Row {
  key: string;
  depth: number;
  entry?: Entry;
  /** Set on the row that stands for the entries of a listing that are not loaded. */
  more?: { request: string; count: number };
}

const PAGE = 500;

export const query = signal("");
export const openFolders = signal(new Set<string>());
const limits = signal(new Map<string, number>());

const forFolder = (folder: string) => `folder=${folder}`;
const listings = signal(new Map([[forFolder(""), list?.top as Listing]]));
const top = computed(() => (query.value.trim() ? `q=${query.value.trim()}` : forFolder("")));
/** The request whose answer is at the top level. It changes once the next answer is there, so nothing flickers. */
const shownTop = signal(forFolder(""));

export const topListing = computed(() => listings.value.get(shownTop.value));
export const isSettled = computed(() => !list?.folder || shownTop.value === top.value);

function addRows(rows: Row[], request: string, depth: number): Row[] {
  const { entries = [], total = 0 } = listings.value.get(request) ?? {};
  for (const entry of entries) {
    rows.push({ key: `${request}/${entry.detail ?? ""}/${entry.name}`, depth, entry });
    if (entry.folder && openFolders.value.has(entry.folder)) addRows(rows, forFolder(entry.folder), depth + 1);
  }
  if (total > entries.length) rows.push({ key: request, depth, more: { request, count: total - entries.length } });
  return rows;
}

export const rows = computed((): Row[] => {
  if (list?.folder) return addRows([], shownTop.value, 0);
  const words = query.value.toLowerCase().split(/\s+/);
  return (list?.entries ?? [])
    .filter(({ name, detail }) => words.every((word) => `${detail ?? ""}/${name}`.toLowerCase().includes(word)))
    .map((entry) => ({ key: entry.path ?? "", depth: 0, entry }));
});

export function setOpen(folders: string[], open: boolean): void {
  const next = new Set(openFolders.peek());
  for (const folder of folders) next[open ? "add" : "delete"](folder);
  openFolders.value = next;
}

export function showMore(request: string): void {
  limits.value = new Map(limits.peek()).set(request, 2 * (limits.peek().get(request) ?? PAGE));
}

/** Keeps the listings on screen loaded. They are asked for again while the server reads, and when the reader returns. */
export function watchListings(): void {
  const again = signal(0);
  addEventListener("focus", () => again.value++);
  effect(() => {
    again.value;
    if (connection.value === "offline" || connection.value === "ended") return;
    const first = top.value;
    const wanted = [first, ...(query.value.trim() ? [] : [...openFolders.value].map(forFolder))];
    let timer = 0;
    let current = true;
    const load = async (request: string): Promise<[string, Listing]> => {
      const cut = request.indexOf("=");
      const limit = String(limits.value.get(request) ?? PAGE);
      return [request, await get<Listing>("files", { [request.slice(0, cut)]: request.slice(cut + 1), limit })];
    };
    Promise.all(wanted.map(load)).then(
      (loaded) => {
        if (!current) return;
        listings.value = new Map(
          [...listings.peek()].filter(([request]) => request === shownTop.peek()).concat(loaded),
        );
        shownTop.value = first;
        if (loaded.some(([, listing]) => listing.reading)) timer = window.setTimeout(() => again.value++, 60);
      },
      () => {}, // asked for again when the connection is back
    );
    return () => {
      current = false;
      clearTimeout(timer);
    };
  });
}
