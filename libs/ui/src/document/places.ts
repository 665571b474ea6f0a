// Where comments stand in the document on screen.
import { computed } from "@preact/signals";
import { comments } from "../comments/store";
import type { Comment } from "../comments/types";
import type { Span } from "../prose/points";
import { readyRange, scrollToSpan } from "./chunks";
import { openDocument } from "./links";
import { view } from "./view";

/** The at of a place, as libs/document sends it. */
export interface At extends Span {
  revision: string;
}

export const atOf = (comment: Comment) => comment.place?.at as At | undefined;

/** The comment's span, if it was worked out for the text on screen. */
export function spanOf(comment: Comment): Span | undefined {
  const at = atOf(comment);
  return at?.revision === view.value.revision ? at : undefined;
}

export const onThisDocument = computed(() => comments.value.filter((each) => (each.path ?? "") === view.value.path));

/** The ranges of the comments in or close to the viewport. */
export const readyRanges = computed(() => {
  const ranges = new Map<Comment, Range>();
  for (const comment of onThisDocument.value) {
    const span = spanOf(comment);
    const range = span && readyRange(span);
    if (range) ranges.set(comment, range);
  }
  return ranges;
});

export function compare(a: Comment, b: Comment): number {
  const start = (comment: Comment) => atOf(comment)?.from ?? { block: -1, offset: 0 };
  return (
    (a.path ?? "").localeCompare(b.path ?? "") || start(a).block - start(b).block || start(a).offset - start(b).offset
  );
}

export async function reveal(comment: Comment): Promise<void> {
  const path = comment.path ?? "";
  if (path !== view.value.path || !view.value.isCurrent) await openDocument(path);
  const span = spanOf(comment);
  if (span) await scrollToSpan(span);
}
