// Links to headings, other documents and code, which all open in place.
import { toastError } from "../design/toast";
import { get } from "../session/api";
import { loadChunk, scrollToInChunk } from "./chunks";
import { baselineOf } from "./seen";
import { article, firstView, type Structure, showView, view, viewQuery } from "./view";

const scrolls = new Map<string, number>();

/** Shows the current version of a document, where the reader left it. "" is the reviewed document. */
export async function openDocument(path: string): Promise<void> {
  scrolls.set(view.value.path, scrollY);
  if (await showView({ path, against: baselineOf(path) })) scrollTo(0, scrolls.get(path) ?? 0);
}

/** Opens a document as a step that the browser's Back undoes. */
export async function visitDocument(path: string): Promise<void> {
  if (path === view.value.path) return;
  await openDocument(path);
  if (path === view.value.path) history.pushState({ path }, "");
}

/** Finds an element that may be in any chunk, looking first where it is likeliest. */
async function scrollToSelector(selector: string, likeliest: number): Promise<void> {
  const count = view.value.chunkStarts.length;
  for (const index of new Set([likeliest, ...Array(count).keys()])) {
    if (!(await loadChunk(index))?.querySelector(selector)) continue;
    await scrollToInChunk(index, (chunk) => chunk.querySelector(selector), "top");
    return;
  }
}

async function scrollToId(id: string): Promise<void> {
  const { outline } = await get<Structure>("structure", viewQuery.value);
  const heading = outline?.find((each) => each.id === id);
  if (heading || !id.startsWith("h-")) {
    await scrollToSelector(`#${CSS.escape(id)}`, heading?.chunk ?? view.value.chunkStarts.length - 1);
  }
}

async function follow(link: HTMLElement): Promise<void> {
  const { doc, code, heading, lines } = link.dataset;
  const { path } = await get<{ path: string }>("link", { from: view.value.path, to: doc ?? code ?? "" });
  await visitDocument(path);
  if (heading) await scrollToId(heading);
  if (!lines) return;
  const [first = 1, last = first] = lines.split("-").map(Number);
  await scrollToSelector(`[data-line="${first}"]`, 0);
  for (const line of article.querySelectorAll<HTMLElement>("[data-line]")) {
    line.classList.toggle("linked-line", first <= Number(line.dataset.line) && Number(line.dataset.line) <= last);
  }
}

export function watchLinks(): void {
  article.addEventListener("click", (event) => {
    const link = (event.target as Element).closest<HTMLElement>('a[href^="#"]');
    if (!link) return;
    event.preventDefault();
    const id = decodeURIComponent(link.getAttribute("href")?.slice(1) ?? "");
    (link.matches("[data-doc], [data-code]") ? follow(link) : scrollToId(id)).catch(toastError);
  });
  const followHistory = () => {
    const path = history.state?.path ?? firstView.path;
    if (path !== view.value.path) openDocument(path);
  };
  addEventListener("popstate", followHistory);
  followHistory(); // after a reload
}
