// Comments on the parts of diagrams. This is loaded once a diagram has been drawn.
import { effect } from "@preact/signals";
import { activeId, editComment, findComment, isBlank, removeComment, startComment } from "../comments/store";
import type { Comment } from "../comments/types";
import { type DrawnPart, keyOf, nameOf, type Part } from "../diagram/parts";
import { addViewer, popped } from "../diagram/viewer";
import { spanOfBlock } from "../prose/points";
import { narrowRange, onThisDocument, spanOf } from "./places";
import { about } from "./target";
import { article, view } from "./view";

const partsOf = new WeakMap<Element, Map<string, DrawnPart>>();

const partOf = (comment: Comment) =>
  (comment.detail ?? findComment(comment.follows)?.detail)?.diagram as Part | undefined;

function drawnPartOf(comment: Comment): DrawnPart | undefined {
  const part = partOf(comment);
  const diagram = part && article.querySelector(`.diagram.drawn[data-b="${spanOf(comment)?.from.block}"]`);
  return diagram ? partsOf.get(diagram)?.get(keyOf(part)) : undefined;
}

function rangeOfPart(comment: Comment): Range | undefined {
  const shape = drawnPartOf(comment)?.elements[0];
  if (!shape) return undefined;
  const range = new Range();
  range.selectNode(shape);
  return range;
}

/** Has the comments' places worked out again. */
function moved(): void {
  narrowRange.value = (comment) => rangeOfPart(comment);
}

function pick(diagram: HTMLElement, part: Part): void {
  const open = findComment(activeId.value);
  if (open && !open.round && isBlank(open)) removeComment(open.id, { quietly: true });
  const drawn = partsOf.get(diagram)?.get(keyOf(part));
  const existing = onThisDocument.value.findLast((each) => !each.resolved && drawnPartOf(each) === drawn);
  if (existing && existing.id !== activeId.value) activeId.value = existing.id;
  else if (existing && !existing.round) editComment(existing.id);
  else startComment({ ...about(spanOfBlock(diagram), nameOf(part)), kind: "comment", detail: { diagram: part } });
}

export function enhanceDiagram(diagram: HTMLElement): void {
  partsOf.set(diagram, addViewer(diagram, { pick: (part) => pick(diagram, part), moved }));
  moved();
}

effect(() => {
  narrowRange.value;
  const marked: Element[] = [];
  for (const comment of onThisDocument.value) {
    const isActive = comment.id === activeId.value;
    if (comment.resolved && !isActive) continue;
    for (const element of drawnPartOf(comment)?.elements ?? []) {
      element.classList.add("commented", ...(isActive ? ["active"] : []));
      marked.push(element);
    }
  }
  return () => {
    for (const element of marked) element.classList.remove("commented", "active");
  };
});

effect(() => {
  view.value;
  popped.value = undefined;
});
