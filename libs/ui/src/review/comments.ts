// Making comments on code, and where each one stands in the diff on screen.
import { computed, signal } from "@preact/signals";
import { activeId, comments, finishComment, isBlank, startComment } from "../comments/store";
import type { Comment, NewComment } from "../comments/types";
import type { Lines, Side } from "../diff/api";
import type { DiffFile } from "../diff/file";
import { type Passage, textOf } from "../diff/text";
import { model, type RoundPair, report, samePair, state } from "./state";

/** What the service keeps in a comment's detail. */
export interface Detail {
  rounds?: RoundPair;
  chars?: [number, number];
  removed?: number;
  decorations?: string[];
  severity?: string;
  reasoning?: string;
}

export const detailOf = (comment: Comment) => (comment.detail ?? {}) as Detail;
export const pathOf = (comment: Comment) => comment.place?.path ?? comment.path;

/** The comment whose card should be scrolled into view once it is on the page. */
export const soughtId = signal<string>();

/** The lines of a comment, if it has some and they are known. */
export function linesOf({ place, side }: Comment): Lines | undefined {
  if (!place?.startLine) return undefined;
  return { side: side as Side, first: place.startLine, last: place.endLine ?? place.startLine };
}

/** The file that shows a comment. In a comparison of rounds, one or both sides are not today's text. */
export function fileOf(comment: Comment): DiffFile | undefined {
  const { rounds } = state.value;
  const made = detailOf(comment).rounds;
  const ofToday = !rounds.from || (comment.side === "new" && !rounds.to);
  const sameText = !comment.place || (made ? samePair(made, rounds) : ofToday);
  void model.value?.complete.value;
  return sameText ? model.value?.find(pathOf(comment) ?? "") : undefined;
}

/** Comments on the whole review, and those that this diff has no place for. */
export const apart = computed(() =>
  comments.value.filter((each) => !fileOf(each) && (!each.resolved || each.id === activeId.value)),
);

const byName = (a = "", b = "") => Number(a > b) - Number(a < b);

export function compare(a: Comment, b: Comment): number {
  const rank = (comment: Comment) => (comment.path ? (fileOf(comment)?.index ?? Number.MAX_SAFE_INTEGER) : -1);
  return rank(a) - rank(b) || byName(pathOf(a), pathOf(b)) || (a.place?.endLine ?? 0) - (b.place?.endLine ?? 0);
}

export async function reveal(comment: Comment): Promise<void> {
  const [file, lines] = [fileOf(comment), linesOf(comment)];
  if (file && lines) await model.value?.goToLine(file, lines.side, lines.last).catch(report);
  else if (file) openAtTop(file);
  soughtId.value = comment.id;
}

function openAtTop(file: DiffFile) {
  file.folded = false;
  model.value?.goToFile(file);
}

function begin(fields: NewComment) {
  for (const each of comments.value) {
    if (each.unfinished && isBlank(each)) finishComment(each.id);
  }
  getSelection()?.removeAllRanges();
  soughtId.value = startComment(fields);
}

/** Opens an editor under a passage. A suggestion is always of whole lines. */
export async function commentOn({ file, lines, chars }: Passage, suggest = false): Promise<void> {
  const { api } = model.value ?? {};
  if (!api) return;
  const text = textOf(file, lines) ?? (await api.lines(file.index, lines).catch(report))?.text ?? "";
  const part = suggest ? undefined : chars;
  const quote = part ? text.slice(...part) : text;
  begin({
    kind: suggest ? "replacement" : "comment",
    replacement: suggest ? quote : undefined,
    path: file.path,
    side: lines.side,
    quote,
    selection: { view: api.id, ...lines, chars: part },
    place: { startLine: lines.first, endLine: lines.last },
    detail: { chars: part },
  });
}

export function commentOnFile(file: DiffFile): void {
  openAtTop(file);
  begin({ kind: "comment", path: file.path, side: file.summary.status === "deleted" ? "old" : "new" });
}
