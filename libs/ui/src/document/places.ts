// Where comments stand in the document on screen.
import { computed, signal } from "@preact/signals";
import { comments } from "../comments/store";
import type { Comment } from "../comments/types";
import type { Span } from "../prose/points";
import { readyRange, scrollToSpan } from "./chunks";
import { openDocument, visitDocument } from "./links";
import { hasMain, list, view } from "./view";

/** The at of a place, as libs/document sends it. */
export interface At extends Span {
  revision: string;
}

export function atOf(comment: Comment): At | undefined {
  const at = comment.place?.at as At | undefined;
  return at?.from ? at : undefined; // a framed page has places of another kind
}

/** The comment's span, if it was worked out for the text on screen. */
export function spanOf(comment: Comment): Span | undefined {
  const at = atOf(comment);
  return at?.revision === view.value.revision ? at : undefined;
}

/** The document that shows a comment. One on the review as a whole is shown with any. */
const pathOf = (comment: Comment) => comment.path ?? (hasMain ? "" : view.value.path);

export const onThisDocument = computed(() => comments.value.filter((each) => pathOf(each) === view.value.path));

/** Finds a closer range than its span for a comment on a part of a drawing. */
export const narrowRange = signal<(comment: Comment) => Range | undefined>(() => undefined);

/** The ranges of the comments in or close to the viewport. */
export const readyRanges = computed(() => {
  const ranges = new Map<Comment, Range>();
  for (const comment of onThisDocument.value) {
    const span = spanOf(comment);
    const range = span && readyRange(span);
    if (range) ranges.set(comment, narrowRange.value(comment) ?? range);
  }
  return ranges;
});

export function compare(a: Comment, b: Comment): number {
  const pathOf = (comment: Comment) => comment.path ?? "";
  const start = (comment: Comment) => atOf(comment)?.from ?? { block: -1, offset: 0 };
  const rank = ({ path }: Comment) => list?.entries?.findIndex((entry) => entry.path === path) ?? 0;
  return (
    rank(a) - rank(b) ||
    Number(pathOf(a) > pathOf(b)) - Number(pathOf(a) < pathOf(b)) ||
    start(a).block - start(b).block ||
    start(a).offset - start(b).offset
  );
}

export async function reveal(comment: Comment): Promise<void> {
  const path = pathOf(comment);
  if (path !== view.value.path) await visitDocument(path);
  else if (!view.value.isCurrent) await openDocument(path);
  const span = spanOf(comment);
  if (span) await scrollToSpan(span);
  const part = narrowRange.value(comment);
  (part?.startContainer.childNodes[part.startOffset] as Element)?.scrollIntoView({
    block: "nearest",
    inline: "nearest",
  });
}
