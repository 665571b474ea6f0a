// Comments beside their text. On a narrow screen only the active one shows, as a sheet.
import { signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CommentCard } from "../comments/card";
import { showCommentList } from "../comments/list";
import { inOrder } from "../comments/navigate";
import { activeId, comments } from "../comments/store";
import type { Comment } from "../comments/types";
import { editText } from "./edit";
import { atOf, onThisDocument, readyRanges } from "./places";
import { article, view } from "./view";

const GAP = 8;
/** A card that would be pushed further than this from its text is counted instead of shown. */
const MAX_DRIFT = 360;
const TYPICAL_HEIGHT = 120;
/** Beyond this many, only the cards near the screen are built, a step of scrolling at a time. */
const FEW = 20;
const SCROLL_STEP = 300;

const scrolled = signal(0);
addEventListener("scroll", () => {
  scrolled.value = Math.round(scrollY / SCROLL_STEP) * SCROLL_STEP;
});

export function Margin() {
  const column = useRef<HTMLDivElement>(null);
  const ranges = readyRanges.value;
  const active = comments.value.find((each) => each.id === activeId.value);
  const nearby = onThisDocument.value.filter((each) => !each.resolved && (ranges.has(each) || !atOf(each)));
  const hidden = withRoom(inOrder([...new Set([...nearby, ...(active ? [active] : [])])]), ranges);
  const shown = [...hidden.keys()];

  useLayoutEffect(() => {
    const element = column.current;
    if (!element) return;
    // It reports once at the start, after layout and before paint.
    const observer = new ResizeObserver(() => arrange(element, shown, ranges));
    for (const each of [article, ...element.children]) observer.observe(each);
    return () => observer.disconnect();
  });

  if (view.value.embedded) return null;
  return (
    <div ref={column} class="margin-column">
      {shown.map((comment) => (
        <div key={comment.id}>
          <CommentCard
            comment={comment}
            tags={comment.detail?.diagram ? <span class="tag part-name">{comment.quote}</span> : undefined}
            onEdit={comment.kind === "edit" && (comment.path ?? "") === view.value.path ? editText : undefined}
          />
          {Boolean(hidden.get(comment)) && (
            <button type="button" class="button quiet small" onClick={showCommentList}>
              {hidden.get(comment)} more here
            </button>
          )}
        </div>
      ))}
    </div>
  );
}

/** The comments that get a card, each with the number after it that do not. */
function withRoom(ordered: Comment[], ranges: Map<Comment, Range>): Map<Comment, number> {
  const hidden = new Map<Comment, number>();
  const origin = article.getBoundingClientRect().top;
  let floor = 0;
  let last: Comment | undefined;
  const boxes = new Map([...new Set(ranges.values())].map((range) => [range, range.getBoundingClientRect()]));
  const [above, below] = [scrolled.value - 2 * MAX_DRIFT, scrolled.value + innerHeight + SCROLL_STEP];
  for (const comment of ordered) {
    const box = boxes.get(ranges.get(comment) as Range);
    const top = box?.height ? box.top - origin : 0;
    const mustShow = comment.id === activeId.value || comment.unfinished;
    if (!mustShow && (top < above || top > below) && ordered.length > FEW) continue;
    if (last && floor - top > MAX_DRIFT && !mustShow) {
      hidden.set(last, (hidden.get(last) ?? 0) + 1);
      continue;
    }
    hidden.set(comment, 0);
    last = comment;
    floor = Math.max(floor, top) + TYPICAL_HEIGHT;
  }
  return hidden;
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
