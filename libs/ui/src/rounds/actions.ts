// What the reviewer can do with a comment of an earlier round.
import { stepComment } from "../comments/navigate";
import { activeId, addComment, comments, findComment, setResolved, startComment } from "../comments/store";
import type { Comment, NewComment } from "../comments/types";
import { addShortcuts } from "../design/keys";

/** The draft that answers or repeats this comment. */
export const followUpOf = (comment: Comment) =>
  comments.value.find((each) => !each.round && each.follows === comment.id);

/** The server anchors a follow-up where the earlier comment stands now. */
function following(comment: Comment): NewComment {
  const { path, side, place, quote } = comment;
  const detail = comment.detail?.page ? { page: comment.detail.page } : undefined; // what it points at in a web page
  return { kind: "comment", follows: comment.id, path, side, place, detail, quote: place?.text ?? quote };
}

export function goToNextOpen(): void {
  const open = (each: Comment) => each.round !== undefined && !each.resolved && !followUpOf(each);
  if (!stepComment(1, open)) activeId.value = undefined;
}

export function toggleResolved(comment: Comment): void {
  setResolved(comment.id, !comment.resolved);
  activeId.value = comment.id;
  if (!comment.resolved) goToNextOpen();
}

export function reply(comment: Comment): void {
  startComment(following(comment));
}

export function sendAgain(comment: Comment): void {
  const { kind, text, replacement, label, images, edit, detail } = comment;
  if (!followUpOf(comment)) addComment({ ...following(comment), kind, text, replacement, label, images, edit, detail });
  activeId.value = comment.id;
  goToNextOpen();
}

export function addRoundShortcuts(): void {
  const active = () => findComment(activeId.value);
  const on = (act: (comment: Comment) => void) => ({
    when: () => active()?.round !== undefined,
    run: () => act(active() as Comment),
  });
  addShortcuts("A comment of an earlier round", [
    { keys: "e", does: "Resolve, and go to the next", ...on(toggleResolved) },
    { keys: "r", does: "Reply", ...on(reply) },
    { keys: "s", does: "Send again, and go to the next", ...on(sendAgain) },
  ]);
}
