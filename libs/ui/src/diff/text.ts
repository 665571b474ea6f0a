// Between the text of rendered rows and lines and characters of a file.
import type { Lines, Side } from "./api";
import type { DiffFile } from "./file";
import type { DiffModel } from "./model";

/** Some lines of a file, or some UTF-16 units of one line. */
export interface Passage {
  file: DiffFile;
  lines: Lines;
  chars?: [start: number, end: number];
}

export function fileOf(model: DiffModel, element: Element) {
  const index = Number(element.closest<HTMLElement>("[data-file]")?.dataset.file);
  return model.files.find((file) => file.index === index);
}

/** The text of some lines, if their rows are at hand and show it exactly. */
export function textOf(file: DiffFile, { side, first, last }: Lines) {
  const rows = [...file.chunks.values()].flatMap((chunk) => chunk.rows);
  const template = document.createElement("template");
  const lines: string[] = [];
  for (let line = first; line <= last; line++) {
    template.innerHTML = rows.find((row) => row[side] === line)?.html ?? "";
    const code = template.content.querySelector(`[data-${side}] code:last-child`);
    if (!code) return undefined;
    lines.push(code.textContent);
  }
  return lines.join("\n");
}

function cellOf(node: Node) {
  return (node instanceof Element ? node : node.parentElement)?.closest<HTMLElement>(".diff-cell[data-side]");
}

function offsetIn(cell: HTMLElement, node: Node, offset: number) {
  const code = cell.querySelector("code");
  if (!code) return 0;
  const before = new Range();
  before.selectNodeContents(code);
  const where = before.comparePoint(node, offset);
  if (where < 0) return 0;
  if (where === 0) before.setEnd(node, offset);
  return before.toString().length;
}

/** The passage that the reader has selected with the pointer, if it lies in one file. */
export function selectedPassage(model: DiffModel): (Passage & { text: string; range: Range }) | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return undefined;
  const range = selection.getRangeAt(0);
  const start = cellOf(range.startContainer);
  const file = start && fileOf(model, start);
  const section = start?.closest("[data-file]");
  if (!start || !file || !section) return undefined;
  const side = start.dataset.side as Side;
  const cells = [...section.querySelectorAll<HTMLElement>(`.diff-cell[data-${side}]`)].filter(
    (cell) => range.intersectsNode(cell) && (cell === start || offsetIn(cell, range.endContainer, range.endOffset) > 0),
  );
  const lines = { side, first: Number(start.dataset[side]), last: Number((cells.at(-1) ?? start).dataset[side]) };
  const text = start.querySelector("code")?.textContent ?? "";
  const from = offsetIn(start, range.startContainer, range.startOffset);
  const to = offsetIn(start, range.endContainer, range.endOffset);
  const part = text.slice(from, to);
  const isToken = lines.first === lines.last && part.trim() !== "" && part.trim() !== text.trim();
  return { file, lines, chars: isToken ? [from, to] : undefined, text: lines.first === lines.last ? part : "", range };
}

/** The identifier under a click. */
export function wordAt(event: MouseEvent) {
  const code = (event.target as Element).closest(".diff-cell code");
  const under = ({ left, right, top, bottom }: DOMRect) =>
    left <= event.clientX && event.clientX <= right && top <= event.clientY && event.clientY <= bottom;
  if (!code) return undefined;
  for (const { 0: word, index } of code.textContent.matchAll(/[\p{L}_$][\p{L}\p{N}_$]*/gu)) {
    if ([...rangeIn(code, index, index + word.length).getClientRects()].some(under)) return word;
  }
}

export function rangeIn(code: Element, start: number, end: number) {
  const range = new Range();
  const walker = document.createTreeWalker(code, NodeFilter.SHOW_TEXT);
  for (let at = 0, node = walker.nextNode(); node && at < end; node = walker.nextNode()) {
    const length = node.textContent?.length ?? 0;
    if (at <= start && start < at + length) range.setStart(node, start - at);
    if (start < at + length) range.setEnd(node, Math.min(end - at, length));
    at += length;
  }
  return range;
}

/** Where the mounted rows have a search's text. As on the server, case matters only if it has a capital. */
export function rangesOf(query: string, root: Element) {
  if (!query) return [];
  const pattern = new RegExp(
    query.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"),
    query === query.toLowerCase() ? "giu" : "gu",
  );
  return [...root.querySelectorAll(".diff-cell code")].flatMap((code) =>
    [...code.textContent.matchAll(pattern)].map((match) => rangeIn(code, match.index, match.index + match[0].length)),
  );
}
