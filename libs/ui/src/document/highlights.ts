// Marks commented text with the CSS Custom Highlight API, which leaves the document's DOM as it is.
import { effect } from "@preact/signals";
import { activeId, findComment } from "../comments/store";
import type { Comment } from "../comments/types";
import { readyRanges } from "./places";
import { article } from "./view";

/** The space between two lines of text belongs to them. */
const LEADING = 5;

export function setHighlight(name: string, ranges: Range[], priority = 0): void {
  const highlight = new Highlight(...ranges);
  // Replacing a highlight restyles and repaints all of its text.
  const shown = CSS.highlights?.get(name);
  if (shown?.size === highlight.size && ranges.every((range) => shown.has(range))) return;
  highlight.priority = priority;
  CSS.highlights?.set(name, highlight);
}

function styleOf(comment: Comment): string | undefined {
  if (comment.round) return comment.resolved ? undefined : "earlier";
  return comment.kind === "deletion" || comment.kind === "replacement" ? "deletion" : "comment";
}

/** The innermost comment whose text is under the pointer. */
export function commentAt({ clientX: x, clientY: y }: MouseEvent): Comment | undefined {
  const covers = (box: DOMRect) =>
    box.left <= x && x <= box.right && box.top - LEADING <= y && y <= box.bottom + LEADING;
  return [...readyRanges.value]
    .filter(([comment, range]) => styleOf(comment) && [...range.getClientRects()].some(covers))
    .sort(([, a], [, b]) => a.toString().length - b.toString().length)[0]?.[0];
}

export function watchHighlights(): void {
  effect(() => {
    // The parts of a diagram are outlined instead.
    const all = [...readyRanges.value].filter(
      ([, range]) => !range.collapsed && !(range.startContainer instanceof SVGElement),
    );
    const rangesOf = (wanted: (comment: Comment) => boolean) =>
      all.filter(([each]) => wanted(each)).map(([, range]) => range);
    for (const style of ["earlier", "comment", "deletion"])
      setHighlight(
        style,
        rangesOf((each) => styleOf(each) === style),
      );
    setHighlight(
      "active",
      rangesOf((each) => each.id === activeId.value),
      1,
    );
  });
  article.addEventListener("click", (event) => {
    if (!getSelection()?.isCollapsed) return;
    const hit = commentAt(event);
    // A click that opened an editor, such as on a task's box, must not close it again.
    if (hit || !findComment(activeId.value)?.unfinished || !document.activeElement?.closest(".comment"))
      activeId.value = hit?.id;
  });
}
