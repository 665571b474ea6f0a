// The plan on screen. The address's fragment names it, so Back and a reload keep the reader's place.
import { effect, signal } from "@preact/signals";
import { byId } from "../design/mount";
import { toastError } from "../design/toast";
import { enhance } from "../prose/enhance";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { listed, markCurrent } from "./list";

const MAX_HIGHLIGHTS = 2000;

const { newest } = boot.data as { newest: string };
const shown = signal(newest);
/** On a phone, the plan takes the place of the list. */
export const reading = signal(false);
let latest = 0;
let found: Range[] = [];

const near = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) fill(target as HTMLElement).catch(toastError);
  },
  { rootMargin: "1600px 0px" },
);

async function fill(chunk: HTMLElement): Promise<void> {
  if (chunk.hasAttribute("data-pending")) {
    const part = chunk.parentElement?.dataset.part ?? "";
    chunk.innerHTML = await get<string>("archive/chunk", {
      filename: shown.peek(),
      part,
      i: chunk.dataset.chunk ?? "",
    });
    chunk.removeAttribute("data-pending");
    highlight();
  }
  near.unobserve(chunk);
  for (const input of chunk.querySelectorAll("input")) input.disabled = true;
  enhance(chunk);
}

function highlight(): void {
  const words = [...listed.peek().q.matchAll(/"([^"]+)"?|[^\s"]+/g)].map(([word, phrase]) => phrase?.trim() || word);
  const pattern = new RegExp(
    words
      .map((word) => word.replace(/[^\p{L}\p{N}\s]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`))
      .join("|"),
    "giu",
  );
  found = [];
  for (const part of words.length ? byId("reader").querySelectorAll(".prose") : []) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node && found.length < MAX_HIGHLIGHTS; node = walker.nextNode()) {
      for (const match of (node.nodeValue ?? "").matchAll(pattern)) {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        found.push(range);
      }
    }
  }
  CSS.highlights?.set("found", new Highlight(...found.slice(0, MAX_HIGHLIGHTS)));
}

function watchChunks(): void {
  near.disconnect();
  for (const chunk of byId("reader").querySelectorAll(".chunk")) near.observe(chunk);
}

async function openNamed(): Promise<void> {
  const named = decodeURIComponent(location.hash.slice(1));
  const [filename, request] = [named || newest, ++latest];
  markCurrent(filename);
  const html = await get<string>("archive/view", { filename, q: listed.peek().q });
  if (request !== latest) return;
  byId("reader").innerHTML = html;
  shown.value = filename;
  reading.value = named !== "";
  scrollTo(0, 0);
  watchChunks();
  highlight();
  const first = found[0];
  if (first && first.getBoundingClientRect().bottom > innerHeight - 80)
    first.startContainer.parentElement?.scrollIntoView({ block: "center" });
}

export function showList(): void {
  history.replaceState(null, "", location.pathname);
  reading.value = false;
}

async function scrollToId(id: string): Promise<void> {
  for (const chunk of byId("reader").querySelectorAll<HTMLElement>(".chunk")) {
    await fill(chunk);
    const target = chunk.querySelector(`#${CSS.escape(id)}`);
    if (target) return target.scrollIntoView();
  }
}

export function watchReader(): void {
  const open = () => openNamed().catch(toastError);
  watchChunks();
  if (location.hash) open();
  addEventListener("hashchange", open);
  // The row that is open already changes no address, but a new search may have a match to go to.
  byId("plans").addEventListener(
    "click",
    ({ target }) => (target as Element).closest("a")?.hash === location.hash && open(),
  );
  byId("reader").addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    if (link.hash) scrollToId(decodeURIComponent(link.hash.slice(1))).catch(toastError);
  });
  effect(() => void document.body.classList.toggle("reading", reading.value));
  effect(() => {
    listed.value;
    markCurrent(shown.value);
    highlight();
  });
}
