// Comments beside their text. On a narrow screen only the active one shows, as a sheet.
import { useLayoutEffect, useRef } from "preact/hooks";
import { CommentCard } from "../comments/card";
import { inOrder } from "../comments/navigate";
import { activeId, comments } from "../comments/store";
import type { Comment } from "../comments/types";
import { editText } from "./edit";
import { atOf, onThisDocument, readyRanges } from "./places";
import { article, view } from "./view";

const GAP = 8;
/** More cards without a place would push the others far from their text. The list has them all. */
const MAX_UNPLACED = 12;

export function Margin() {
  const column = useRef<HTMLDivElement>(null);
  const ranges = readyRanges.value;
  const active = comments.value.find((each) => each.id === activeId.value);
  const unplaced = onThisDocument.value.filter((each) => !atOf(each) && !each.resolved).slice(0, MAX_UNPLACED);
  const placed = [...ranges.keys()].filter((each) => !each.resolved);
  const shown = inOrder([...new Set([...unplaced, ...placed, ...(active ? [active] : [])])]);

  useLayoutEffect(() => {
    const element = column.current;
    if (!element) return;
    // It reports once at the start, after layout and before paint.
    const observer = new ResizeObserver(() => arrange(element, shown, ranges));
    for (const each of [article, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  });

  return (
    <div ref={column} class="margin-column">
      {shown.map((comment) => (
        <CommentCard
          key={comment.id}
          comment={comment}
          onEdit={comment.kind === "edit" && (comment.path ?? "") === view.value.path ? editText : undefined}
        />
      ))}
    </div>
  );
}

/** Puts the active card level with its text and the others as near to theirs as they can get. */
function arrange(column: HTMLElement, shown: Comment[], ranges: Map<Comment, Range>): void {
  const origin = column.getBoundingClientRect().top;
  const cards = shown.map((comment, i) => {
    const element = column.children[i] as HTMLElement;
    const box = ranges.get(comment)?.getBoundingClientRect();
    return {
      element,
      height: element.offsetHeight,
      top: box?.height ? box.top - origin - 12 : 0,
      isPlaced: !!box?.height,
    };
  });
  let anchor = shown.findIndex((each) => each.id === activeId.peek());
  const active = cards[anchor];
  // A card without text comes to the reader, rather than send them to the top.
  if (active && !active.isPlaced) {
    const [floating] = cards.splice(anchor, 1);
    active.top = Math.max(0, 110 - origin);
    anchor = cards.filter((each) => each.top < active.top || !each.isPlaced).length;
    if (floating) cards.splice(anchor, 0, floating);
  }

  let floor = 0;
  for (const [i, card] of cards.entries()) {
    if (i !== anchor || (!card.isPlaced && card.top === 0)) card.top = Math.max(card.top, floor);
    floor = card.top + card.height + GAP;
  }
  let ceiling = Number.POSITIVE_INFINITY;
  for (const card of cards.toReversed()) {
    card.top = Math.min(card.top, ceiling - card.height - GAP);
    ceiling = card.top;
    card.element.style.setProperty("--top", `${Math.round(card.top)}px`);
  }
}
