// Moving between comments, which only the page knows how to order and show.
import { addShortcuts } from "../design/keys";
import { activeId, comments, editComment, findComment, redo, removeComment, undo } from "./store";
import type { Comment } from "./types";

export interface CommentPlaces {
  /** Orders comments as they stand on the page. */
  compare: (a: Comment, b: Comment) => number;
  /** Scrolls to a comment. */
  reveal: (comment: Comment) => void;
}

let places: CommentPlaces = { compare: () => 0, reveal: () => {} };

export function setCommentPlaces(given: CommentPlaces): void {
  places = given;
}

export const inOrder = (list: Comment[]) => list.toSorted((a, b) => places.compare(a, b) || a.createdAt - b.createdAt);

export function goToComment(comment: Comment): void {
  activeId.value = comment.id;
  places.reveal(comment);
}

/** Goes to the next or previous comment that is wanted, and reports whether there was one. */
export function stepComment(step: 1 | -1, wanted = (comment: Comment) => !comment.resolved): boolean {
  const ordered = step > 0 ? inOrder(comments.value) : inOrder(comments.value).reverse();
  const after = ordered.findIndex((each) => each.id === activeId.value) + 1;
  const next = [...ordered.slice(after), ...ordered.slice(0, after)].find(wanted);
  if (next) goToComment(next);
  return next !== undefined;
}

export function addCommentShortcuts(): void {
  const onDraft = () => findComment(activeId.value) !== undefined && !findComment(activeId.value)?.round;
  const deselect = () => {
    activeId.value = undefined;
  };
  addShortcuts("Comments", [
    { keys: "]", does: "Next comment", run: () => stepComment(1) },
    { keys: "[", does: "Previous comment", run: () => stepComment(-1) },
    { keys: "e", does: "Edit this comment", when: onDraft, run: () => editComment(activeId.value ?? "") },
    { keys: "x", does: "Remove this comment", when: onDraft, run: () => removeComment(activeId.value ?? "") },
    { keys: "Mod+Z", does: "Undo", run: undo },
    { keys: "Mod+Shift+Z", does: "Redo", run: redo },
    { keys: "Escape", when: () => findComment(activeId.value) !== undefined, run: deselect },
  ]);
}
