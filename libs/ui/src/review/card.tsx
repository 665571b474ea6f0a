// A comment's card in a code review, with what only code comments have: labels, suggestions and findings.
import { computed } from "@preact/signals";
import { FileDiff } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { CommentCard } from "../comments/card";
import { activeId, changeComment, comments, findComment, focusId } from "../comments/store";
import type { Comment } from "../comments/types";
import { isTyping } from "../design/keys";
import type { Note, NotesByPath } from "../diff/notes";
import { settings } from "../settings/store";
import { detailOf, fileOf, linesOf, reveal, soughtId } from "./comments";

const LABELS = [
  "suggestion",
  "issue",
  "question",
  "nitpick",
  "praise",
  "todo",
  "thought",
  "chore",
  "note",
  "typo",
  "polish",
];
const DECORATIONS = ["blocking", "non-blocking", "if-minor"];

/** The comments that have a place in the diff, for the viewer. */
export const notes = computed((): NotesByPath => {
  const byPath = new Map<string, Note[]>();
  for (const comment of comments.value) {
    const path = fileOf(comment)?.path;
    if (path === undefined) continue;
    const { chars } = detailOf(comment);
    if (!byPath.has(path)) byPath.set(path, []);
    byPath.get(path)?.push({
      key: comment.id,
      lines: linesOf(comment),
      chars:
        chars && comment.state !== "removed"
          ? ((comment.place?.at as Note["chars"]) ?? (comment.anchor ? undefined : chars))
          : undefined,
      wanted: () => Boolean(comment.unfinished) || [activeId.value, soughtId.value].includes(comment.id),
      render: () => <CodeComment comment={comment} />,
    });
  }
  return byPath;
});

/** The comment whose editor had the focus when scrolling took it off the page. */
let interrupted: string | undefined;

/** Typing goes on in an editor that has been scrolled away, instead of setting off shortcuts. */
export function watchInterruptedTyping(): void {
  addEventListener("pointerdown", () => {
    interrupted = undefined;
  });
  const resume = (event: KeyboardEvent) => {
    const comment = findComment(interrupted);
    if (event.key === "Escape") interrupted = undefined;
    if (!interrupted || !comment?.unfinished || isTyping(event)) return;
    const typed = event.key.length === 1 && !event.ctrlKey && !event.metaKey;
    if (!typed && event.key !== "Enter" && event.key !== "Backspace") return;
    event.preventDefault();
    if (typed) changeComment(comment.id, { text: (comment.text ?? "") + event.key });
    void reveal(comment);
  };
  addEventListener("keydown", resume, { capture: true });
}

export function CodeComment({ comment }: { comment: Comment }) {
  const { id } = comment;
  const holder = useRef<HTMLDivElement>(null);
  const sought = soughtId.value === id;

  useLayoutEffect(() => {
    if (interrupted === id) [focusId.value, interrupted] = [id, undefined];
    const element = holder.current;
    return () => {
      if (element?.querySelector("textarea:focus")) interrupted = id;
    };
  }, [id]);

  useLayoutEffect(() => {
    if (!sought) return;
    // By the next frame the list has measured the card.
    requestAnimationFrame(() => {
      holder.current?.scrollIntoView({ block: "nearest" });
      if (soughtId.peek() === id) soughtId.value = undefined;
    });
  }, [sought]);

  const { severity, reasoning, decorations, removed } = detailOf(comment);
  const putBack = removed && comment.state === "changed" && comment.place?.text?.trim() === comment.quote?.trim();
  const tags = [
    putBack ? "put back" : "",
    severity?.replace("_", "-"),
    ...(comment.unfinished ? [] : (decorations ?? [])),
  ].filter(Boolean);
  return (
    <div ref={holder} class="code-comment">
      <CommentCard
        comment={comment}
        editorExtras={<EditorExtras comment={comment} />}
        tags={[
          <span key="lines" class="soft">
            {describeLines(comment)}
          </span>,
          ...tags.map((tag) => (
            <span key={tag} class={tag === "blocking" || tag === "important" ? "tag red" : "tag"}>
              {tag}
            </span>
          )),
        ]}
      >
        {reasoning && (
          <details class="soft">
            <summary>Reasoning</summary>
            <p class="comment-text">{reasoning}</p>
          </details>
        )}
      </CommentCard>
    </div>
  );
}

function describeLines(comment: Comment): string {
  if (!comment.path) return "";
  const placed = comment.state === "removed" ? undefined : linesOf(comment);
  const { first, last } = placed ?? { first: comment.startLine, last: comment.endLine };
  if (!first) return "on the file";
  const lines = `${comment.side === "old" ? "old " : ""}${first === last ? `line ${first}` : `lines ${first}–${last}`}`;
  return placed || !comment.place ? `on ${lines}` : `was on ${lines}`;
}

function EditorExtras({ comment }: { comment: Comment }) {
  const { id, label = "" } = comment;
  const detail = detailOf(comment);
  const { conventionalComments, conventionalLabels } = settings.value;
  const labels = conventionalLabels?.length ? conventionalLabels.map((each) => each.label) : LABELS;
  const nameOf = (option: string) => conventionalLabels?.find((each) => each.label === option)?.display ?? option;
  const suggesting = comment.kind === "replacement";
  const toggleSuggestion = () => {
    changeComment(
      id,
      suggesting
        ? { kind: "comment", replacement: undefined }
        : { kind: "replacement", replacement: comment.replacement ?? comment.quote },
    );
    focusId.value = id;
  };
  const choice = (name: string, value: string, options: string[], choose: (value: string) => void) => (
    <select class="field" aria-label={name} onChange={(event) => choose(event.currentTarget.value)}>
      {["", ...new Set([...options, value].filter(Boolean))].map((option) => (
        <option key={option} value={option} selected={option === value}>
          {nameOf(option) || `No ${name.toLowerCase()}`}
        </option>
      ))}
    </select>
  );
  return (
    <div class="code-comment-extras">
      {(conventionalComments || label) &&
        choice("Label", label, labels, (chosen) =>
          changeComment(id, { label: chosen, detail: { ...detail, decorations: chosen ? detail.decorations : [] } }),
        )}
      {label &&
        choice("Decoration", detail.decorations?.[0] ?? "", DECORATIONS, (chosen) =>
          changeComment(id, { detail: { ...detail, decorations: chosen ? [chosen] : [] } }),
        )}
      {comment.place && comment.side === "new" && (
        <button type="button" class="button quiet small" aria-pressed={suggesting} onClick={toggleSuggestion}>
          <FileDiff />
          Suggest code
        </button>
      )}
    </div>
  );
}
