// The comments of the framed document: their order, their numbers, and where the frame should mark them.
import { computed } from "@preact/signals";
import { activeId, comments } from "../comments/store";
import type { Comment } from "../comments/types";
import { onThisDocument } from "../document/places";
import type { Mark, MarkStyle, Picked, Quote } from "./protocol";
import { isOnSubject, loaded, pageOf } from "./state";

/** The JSON of pick.At. */
export interface At {
  revision?: string;
  stamp: number;
  quote?: Quote;
}

export const pickOf = (comment: Comment) => comment.detail?.page as Picked | undefined;
export const routeOf = (comment: Comment) => pickOf(comment)?.route ?? "";
export const isOnScreen = (comment: Comment) =>
  !routeOf(comment) || routeOf(comment) === pageOf(loaded.value?.route ?? "");

/** As in the feedback: by route, then by line, then by age. */
export const ordered = computed(() => {
  const all = onThisDocument.value.toSorted((a, b) => a.createdAt - b.createdAt);
  const routes = [...new Set(["", ...all.map(routeOf)])];
  const line = (comment: Comment) => {
    const [first] = pickOf(comment)?.elements ?? [];
    return comment.place?.startLine ?? first?.line ?? (comment.place ? 0 : -1);
  };
  return all.sort((a, b) => routes.indexOf(routeOf(a)) - routes.indexOf(routeOf(b)) || line(a) - line(b));
});

export const shown = computed(() => {
  const active = comments.value.find((each) => each.id === activeId.value);
  const open = ordered.value.filter((each) => !each.resolved || each === active);
  return active && !open.includes(active) ? [active, ...open] : open;
});

/** Ties a card to its pin. */
export const numbers = computed(
  () => new Map(shown.value.filter((each) => each.place).map((each, i) => [each.id, i + 1])),
);

export function styleOf(comment: Comment): MarkStyle {
  if (comment.round) return comment.resolved ? "none" : "earlier";
  return comment.kind === "deletion" || comment.kind === "replacement" ? "deletion" : "comment";
}

function markOf(comment: Comment): Mark | undefined {
  const [picked, at] = [pickOf(comment), comment.place?.at as At | undefined];
  if (!at || !isOnScreen(comment)) return undefined;
  const mark = {
    id: comment.id,
    style: styleOf(comment),
    active: comment.id === activeId.value,
    elements: picked?.elements ?? [],
  };
  const hasRange = at.stamp >= 0 || comment.place?.startLine !== undefined;
  if (hasRange) {
    // Offsets mean nothing in another version of the file.
    if (at.revision !== loaded.value?.revision) return undefined;
    return { ...mark, stamp: at.stamp, quote: picked && !picked.quote ? undefined : at.quote, report: false };
  }
  return {
    ...mark,
    stamp: picked ? undefined : -1,
    quote: picked?.quote ?? at.quote,
    report: comment.round !== undefined,
  };
}

export const marks = computed(() => (isOnSubject.value ? ordered.value.flatMap((each) => markOf(each) ?? []) : []));
