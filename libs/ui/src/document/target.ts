// What a new comment would be about: the selected text, or a picked block.
import { effect, signal } from "@preact/signals";
import { activeId, addComment, startComment } from "../comments/store";
import type { NewComment } from "../comments/types";
import { rangeOfSpan, type Span, spanOfBlock, spanOfRange, textOf } from "../prose/points";
import { settings } from "../settings/store";
import { article, view } from "./view";

export interface Target {
  span?: Span;
  range: Pick<Range, "getBoundingClientRect">;
  /** Set if it was picked rather than selected. */
  block?: Element;
  /** Takes the place of span for something in a frame. */
  given?: { about: Omit<NewComment, "kind">; isElement: boolean };
}

export const target = signal<Target | undefined>(undefined);

export function pickBlock(block: Element): void {
  const span = spanOfBlock(block);
  const range = rangeOfSpan(block.parentElement ?? article, span);
  if (!range || span.to.offset === 0) return;
  getSelection()?.removeAllRanges();
  activeId.value = undefined;
  target.value = { span, range, block };
}

export function clearTarget(): void {
  target.value = undefined;
  getSelection()?.removeAllRanges();
}

/** The fields of a comment on this span, placed as the server will place it. */
export function about(span: Span, quote: string): Omit<NewComment, "kind"> {
  const { path, revision } = view.value;
  return { path: path || undefined, quote, selection: { revision, span }, place: { at: { ...span, revision } } };
}

function annotate(add: (fields: NewComment) => void, fields: (quote: string) => NewComment): void {
  if (!target.value?.block) readSelection();
  const chosen = target.value;
  if (chosen?.given) {
    clearTarget();
    add({ ...chosen.given.about, ...fields(chosen.given.about.quote ?? "") });
  }
  if (!chosen?.span) return;
  const quote = chosen.block ? textOf(chosen.block) : (getSelection()?.toString() || chosen.range.toString()).trim();
  clearTarget();
  add({ ...about(chosen.span, quote), ...fields(quote) });
}

export const commentOnTarget = (text = "") => annotate(startComment, () => ({ kind: "comment", text }));
export const deleteTarget = () => annotate(addComment, () => ({ kind: "deletion" }));
export const replaceTarget = () => annotate(startComment, (quote) => ({ kind: "replacement", replacement: quote }));

export function labelTarget(index: number): void {
  const label = settings.value.quickLabels[index];
  if (label) annotate(addComment, () => ({ kind: "label", label: label.text, text: label.tip }));
}

/** Takes the browser's selection as the target. A picked block stays while nothing is selected. */
export function readSelection(): void {
  if (target.value?.given) return;
  const selection = getSelection();
  const selected = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
  const span =
    selected?.intersectsNode(article) && selected.toString().trim() ? spanOfRange(article, selected) : undefined;
  const range = span && rangeOfSpan(article, span);
  if (span && range) target.value = { span, range };
  else if (!target.value?.block && !document.activeElement?.closest(".toolbar")) target.value = undefined;
}

export function watchTarget(): void {
  let dragging = false;
  addEventListener("pointerdown", (event) => {
    if ((event.target as Element).closest(".toolbar, .block-handle")) return;
    dragging = event.pointerType === "mouse";
    if (dragging || target.value?.block || target.value?.given) target.value = undefined;
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, (event) => {
      dragging = false;
      if (!(event.target as Element).closest(".toolbar, .block-handle")) readSelection();
    });
  }
  document.addEventListener("selectionchange", () => dragging || readSelection());
  effect(() => {
    view.value;
    target.value = undefined;
  });
  effect(() => {
    const block = target.value?.block;
    block?.classList.add("picked");
    return () => block?.classList.remove("picked");
  });
}
