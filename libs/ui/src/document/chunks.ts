// A long document arrives in chunks, as the reader nears them.
import { computed, effect, signal } from "@preact/signals";
import { enhance } from "../prose/enhance";
import { rangeOfSpan, type Span } from "../prose/points";
import { apiPath, get } from "../session/api";
import { connection } from "../session/live";
import { article, view, viewQuery } from "./view";

/** A document of at most this many chunks is fetched whole, so that it stays readable offline. */
const SHORT = 24;

const near = signal(new Set<number>());
const filled = signal(0);
const requests = new WeakMap<Element, Promise<void>>();

const chunkAt = (index: number) => article.children[index] as HTMLElement | undefined;
const indexOf = (chunk: Element) => Number((chunk as HTMLElement).dataset.chunk);
const isLoaded = (index: number) => chunkAt(index)?.hasAttribute("data-pending") === false;

/** The chunks in or close to the viewport that have their text. Only these are decorated. */
export const readyChunks = computed(() => {
  filled.value;
  return new Map([...near.value].filter(isLoaded).map((index) => [index, chunkAt(index) as HTMLElement]));
});

export const chunkOfBlock = (block: number) => view.value.chunkStarts.findLastIndex((start) => start <= block);

/** Hundreds of comments may be near, and every keystroke asks for their ranges again. */
const knownRanges = new WeakMap<Element, Map<string, Range | undefined>>();

/** Comments on the same text share one range, which is then measured and painted once. */
function rangeInChunk(chunk: Element, span: Span): Range | undefined {
  const known = knownRanges.get(chunk) ?? new Map<string, Range | undefined>();
  knownRanges.set(chunk, known);
  const key = [span.from.block, span.from.offset, span.to.block, span.to.offset].join();
  // A range in a diagram or formula moves once that is drawn.
  if (known.get(key)?.startContainer.parentElement?.closest(".source, .drawn") !== null)
    known.set(key, rangeOfSpan(chunk, span));
  return known.get(key);
}

/** The range of a span, if it starts or ends in a ready chunk. */
export function readyRange(span: Span): Range | undefined {
  const first = chunkOfBlock(span.from.block);
  const last = chunkOfBlock(span.to.block);
  const ready = readyChunks.value;
  if (first === last) return ready.has(first) ? rangeInChunk(ready.get(first) as HTMLElement, span) : undefined;
  return [...ready.keys()].some((index) => first <= index && index <= last) ? rangeOfSpan(article, span) : undefined;
}

const queryFor = (chunks: Element[]) => ({ ...viewQuery.peek(), i: chunks.map(indexOf).join() });

function fill(chunks: Element[], contents: string[]): void {
  for (const [i, chunk] of chunks.entries()) {
    if (!chunk.hasAttribute("data-pending")) continue;
    chunk.innerHTML = contents[i] ?? "";
    chunk.removeAttribute("data-pending");
  }
  filled.value++;
}

/** Resolves with the chunk once it has its text. */
export async function loadChunk(index: number): Promise<HTMLElement | undefined> {
  const chunk = chunkAt(index);
  if (!chunk || isLoaded(index)) return chunk;
  const request =
    requests.get(chunk) ??
    get<string[]>("chunks", queryFor([chunk])).then(
      (contents) => fill([chunk], contents),
      () => void requests.delete(chunk), // asked for again when the connection is back
    );
  requests.set(chunk, request);
  await request;
  return chunk;
}

/** Scrolls until what find returns in this chunk is comfortably in view. */
export async function scrollToInChunk(
  index: number,
  find: (chunk: HTMLElement) => Element | Range | null | undefined,
  where: "top" | "comfortable" = "comfortable",
): Promise<void> {
  const chunk = await loadChunk(index);
  // Chunks above change height as they are laid out for the first time, so aim more than once.
  for (let frame = 0; chunk && frame < 3; frame++) {
    const { top } = (find(chunk) ?? chunk).getBoundingClientRect();
    const inView = top > 110 && top < innerHeight * 0.55;
    if (where === "top" || !inView) scrollBy(0, top - (where === "top" ? 100 : innerHeight / 4));
    await new Promise(requestAnimationFrame);
  }
}

export const scrollToSpan = (span: Span) =>
  scrollToInChunk(chunkOfBlock(span.from.block), () => rangeOfSpan(article, span));

export function watchChunks(): void {
  effect(() => {
    view.value;
    const observer = new IntersectionObserver(
      (entries) => {
        const next = new Set(near.peek());
        for (const entry of entries) next[entry.isIntersecting ? "add" : "delete"](indexOf(entry.target));
        near.value = next;
      },
      { rootMargin: "1600px 0px" },
    );
    near.value = new Set();
    for (const chunk of article.children) observer.observe(chunk);
    return () => observer.disconnect();
  });
  effect(() => {
    const count = view.value.chunkStarts.length;
    if (connection.value === "offline") return;
    for (const index of count <= SHORT ? Array(count).keys() : near.value) loadChunk(index);
  });
  effect(() => {
    for (const chunk of readyChunks.value.values()) enhance(chunk);
  });
  addEventListener("beforeprint", loadAllNow);
}

/** Printing does not wait for promises, hence the synchronous request. */
function loadAllNow(): void {
  const missing = [...article.querySelectorAll(".chunk[data-pending]")];
  if (missing.length === 0) return;
  const request = new XMLHttpRequest();
  request.open("GET", `${apiPath}chunks?${new URLSearchParams(queryFor(missing))}`, false);
  request.send();
  if (request.status === 200) fill(missing, JSON.parse(request.responseText));
}

/** Draws every diagram and formula first, which a print from the browser's own menu cannot wait for. */
export async function printDocument(): Promise<void> {
  loadAllNow();
  for (const chunk of article.children) enhance(chunk);
  const drawing = () => article.querySelector(":is(.diagram, .math):not(:has(> [data-chrome]))");
  for (let waited = 0; drawing() && waited < 3000; waited += 100) await new Promise((go) => setTimeout(go, 100));
  print();
}
