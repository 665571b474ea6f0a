// Picking a whole block: by its handle, Alt-click, a tap, or j and k.
import { signal } from "@preact/signals";
import { Plus } from "lucide-preact";
import { addShortcuts } from "../design/keys";
import { textOf } from "../prose/points";
import { readyChunks } from "./chunks";
import { commentAt } from "./highlights";
import { pickBlock, target } from "./target";
import { article, isText, view } from "./view";

const hovered = signal<{ block: Element; top: number; left: number } | undefined>(undefined);
let cursor: Element | undefined;

const blockOf = ({ target: element }: Event) => (element instanceof Element ? element.closest("[data-b]") : null);

export function BlockHandle() {
  view.value;
  const { block, top, left } = hovered.value ?? {};
  if (!block?.isConnected) return null;
  return (
    <button
      type="button"
      class="button quiet small icon block-handle"
      style={{ top: `${top}px`, left: `${left}px` }}
      aria-label="Pick this block"
      title="Pick this block (Alt-click)"
      tabIndex={-1}
      onClick={() => pickBlock(block)}
    >
      <Plus />
    </button>
  );
}

function step(direction: 1 | -1): void {
  const blocks = [...readyChunks.value]
    .sort(([a], [b]) => a - b)
    .flatMap(([, chunk]) => [...chunk.querySelectorAll("[data-b]")])
    .filter((block) => block.checkVisibility() && textOf(block).trim());
  const from = target.value?.block ?? cursor;
  const box = from?.getBoundingClientRect();
  const onScreen = from?.isConnected && box && box.bottom > 0 && box.top < innerHeight;
  const next = onScreen
    ? blocks[blocks.indexOf(from) + direction]
    : blocks.find((block) => block.getBoundingClientRect().bottom > 100);
  if (!next) return;
  cursor = next;
  next.scrollIntoView({ block: "nearest" });
  pickBlock(next);
}

export function watchBlocks(): void {
  article.addEventListener("pointerover", (event) => {
    const block = blockOf(event);
    if (!block || event.pointerType !== "mouse") return;
    const box = block.getBoundingClientRect();
    const padding = Number.parseFloat(getComputedStyle(block).paddingTop);
    hovered.value = { block, top: box.top + padding + scrollY, left: article.getBoundingClientRect().left - 30 };
  });
  let tapPicks = false;
  article.addEventListener("pointerdown", (event) => {
    tapPicks = event.pointerType === "touch" && !target.value;
  });
  article.addEventListener("click", (event) => {
    const block = blockOf(event);
    const isControl = (event.target as Element).closest("a, button, input, label, summary, textarea");
    if (!block || isControl || !getSelection()?.isCollapsed) return;
    if (event.altKey || (tapPicks && !commentAt(event))) pickBlock(block);
  });
  addShortcuts("Document", [
    { keys: "j", does: "Pick the next block", when: isText, run: () => step(1) },
    { keys: "k", does: "Pick the previous block", when: isText, run: () => step(-1) },
  ]);
}
