import { signal, useSignal } from "@preact/signals";
import { PanelLeft } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { byId } from "../design/mount";
import { readyChunks, scrollToInChunk } from "./chunks";
import { type Heading, structure } from "./view";

const ROW = 28;
const panel = byId("outline");
const currentId = signal<string | undefined>(undefined);

/** Hides the outline where it has room, and slides it over the text where it has not. */
export const toggleOutline = () => void document.body.classList.toggle("outline-toggled");

export function OutlineButton() {
  return (
    <button type="button" class="button quiet icon" aria-label="Contents" title="Contents" onClick={toggleOutline}>
      <PanelLeft />
    </button>
  );
}

function findCurrent(): void {
  const headings = [...readyChunks.peek()]
    .sort(([a], [b]) => a - b)
    .flatMap(([, chunk]) => [...chunk.querySelectorAll(":is(h1, h2, h3)[id]")]);
  const passed = headings.findLast((heading) => heading.getBoundingClientRect().top < 140);
  currentId.value = (passed ?? (scrollY < 100 ? headings[0] : undefined))?.id ?? currentId.peek();
}

/** Only the rows in view are rendered, as a long plan has thousands. */
export function Outline() {
  const firstRow = useSignal(0);
  const headings = structure.value?.outline?.filter((each) => each.level <= 3) ?? [];
  const current = headings.findIndex((each) => each.id === currentId.value);

  useLayoutEffect(() => {
    let timer = 0;
    const onScroll = () => {
      if (timer) return;
      timer = window.setTimeout(() => {
        timer = 0;
        findCurrent();
      }, 100);
    };
    addEventListener("scroll", onScroll, { passive: true });
    panel.onscroll = () => {
      firstRow.value = Math.max(0, Math.floor(panel.scrollTop / ROW) - 10);
    };
    onScroll();
  }, []);
  useLayoutEffect(() => {
    const top = current * ROW;
    if (current >= 0 && (top < panel.scrollTop || top > panel.scrollTop + panel.clientHeight - 3 * ROW)) {
      panel.scrollTop = top - panel.clientHeight / 2;
    }
  }, [current]);

  const go = (heading: Heading) => {
    if (getComputedStyle(panel).position === "fixed") toggleOutline();
    scrollToInChunk(heading.chunk, () => document.getElementById(heading.id), "top");
  };
  if (structure.value && headings.length === 0) return <p class="soft outline-empty">No headings</p>;
  const topLevel = headings.filter((each) => each.level === 1).length > 1 ? 1 : 2;
  return (
    <div style={{ height: `${headings.length * ROW}px`, paddingTop: `${firstRow.value * ROW}px` }}>
      {headings.slice(firstRow.value, firstRow.value + Math.ceil(screen.height / ROW) + 30).map((heading) => (
        <button
          key={heading.id}
          type="button"
          style={{ paddingLeft: `${10 + 12 * Math.max(0, heading.level - topLevel)}px` }}
          title={heading.text}
          aria-current={heading.id === currentId.value ? "location" : undefined}
          onClick={() => go(heading)}
        >
          {heading.text}
        </button>
      ))}
    </div>
  );
}
