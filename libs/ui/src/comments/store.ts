// The comments as the reviewer sees them: the server's, with the changes that are still on their way.
import { computed, signal } from "@preact/signals";
import { toast } from "../design/toast";
import { storedComments } from "../session/live";
import { type Change, enqueue, pending } from "../session/outbox";
import { randomId } from "../session/storage";
import { settings } from "../settings/store";
import type { Comment, NewComment } from "./types";

const byId = computed(() => {
  if (pending.value.length === 0) return storedComments.value;
  const all = new Map(storedComments.value);
  for (const change of pending.value) overlay(all, change);
  return all;
});

/** Everything but answers to questions, which live in their cards. */
export const comments = computed(() => [...byId.value.values()].filter((each) => each.kind !== "answer"));
/** Everything that has not been sent. */
export const drafts = computed(() => [...byId.value.values()].filter((each) => !each.round));
/** What a decision would send. */
export const outgoing = computed(() => drafts.value.filter((each) => !isBlank(each)));
/** The comment that is picked out, and that single keys act on. */
export const activeId = signal<string | undefined>(undefined);
/** The comment whose editor should take the focus. */
export const focusId = signal<string | undefined>(undefined);

export const findComment = (id: string | undefined) => byId.value.get(id ?? "");

function overlay(all: Map<string, Comment>, change: Change): void {
  const [collection, id = ""] = change.route.split("/");
  const stored = all.get(id);
  if (collection === "resolved" && stored) all.set(id, { ...stored, ...(change.body as object) });
  if (collection !== "annotations" || stored?.round) return;
  if (change.method === "DELETE") {
    all.delete(id);
    return;
  }
  const own = { ...(change.body as Comment), refusal: change.refusal };
  if (!stored?.anchor) {
    all.set(id, own);
    return;
  }
  // What the server worked out when it anchored the comment must go back with the next change.
  const { anchor, place, quote, startLine, endLine } = stored;
  all.set(id, { ...own, anchor, place, quote, startLine, endLine, detail: { ...stored.detail, ...own.detail } });
}

/** A comment that says nothing yet is not sent. This follows annotation.Blank. */
export function isBlank(comment: Comment): boolean {
  if (comment.kind === "edit") return !comment.selection && comment.edit?.from === comment.edit?.to;
  if (comment.kind === "deletion") return false;
  if (comment.answer) {
    const { selected, skipped, other, text, note } = comment.answer;
    return !(selected?.length || skipped || [other, text, note].join("").trim());
  }
  const replaces = comment.replacement !== undefined && comment.replacement !== comment.quote;
  return !(replaces || comment.text?.trim() || comment.label || comment.images?.length);
}

function write(id: string, comment: Comment | undefined): void {
  const route = `annotations/${id}`;
  enqueue(comment ? { key: route, route, method: "PUT", body: comment } : { key: route, route, method: "DELETE" });
}

type Step = [id: string, before: Comment | undefined];
const undoable: Step[] = [];
const redoable: Step[] = [];

/** Marks the comment's present state as one that Undo returns to. */
export function checkpoint(id: string): void {
  undoable.push([id, findComment(id)]);
  redoable.length = 0;
}

function travel(from: Step[], to: Step[]): void {
  for (let step = from.pop(); step; step = from.pop()) {
    const [id, before] = step;
    if (!before && !findComment(id)) continue; // an editor that was closed empty
    to.push([id, findComment(id)]);
    write(id, before);
    return;
  }
}

export const undo = () => travel(undoable, redoable);
export const redo = () => travel(redoable, undoable);

export function addComment(fields: NewComment): string {
  const id = randomId();
  checkpoint(id);
  write(id, { author: settings.peek().displayName || undefined, ...fields, id, createdAt: Date.now() });
  return id;
}

/** Adds a comment and opens its editor. */
export function startComment(fields: NewComment): string {
  const id = addComment({ ...fields, unfinished: true });
  activeId.value = focusId.value = id;
  return id;
}

export function changeComment(id: string, fields: Partial<Comment>): void {
  const comment = findComment(id);
  if (comment) write(id, { ...comment, ...fields });
}

export function editComment(id: string): void {
  checkpoint(id);
  changeComment(id, { unfinished: true });
  activeId.value = focusId.value = id;
}

/** Closes the editor. A comment that says nothing goes with it. */
export function finishComment(id: string): void {
  const comment = findComment(id);
  if (comment) write(id, isBlank(comment) ? undefined : { ...comment, unfinished: false });
  if (activeId.peek() === id) activeId.value = undefined;
}

export function removeComment(id: string, { quietly = false } = {}): void {
  const comment = findComment(id);
  if (!comment) return;
  checkpoint(id);
  write(id, undefined);
  if (quietly || isBlank(comment)) return;
  toast("Comment removed", { action: { label: "Undo", run: () => write(id, comment) } });
}

/** Marks a comment of an earlier round as dealt with, or not. */
export function setResolved(id: string, resolved: boolean): void {
  const route = `resolved/${id}`;
  enqueue({ key: route, route, method: "PUT", body: { resolved } });
}
