import { Pencil, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Earlier } from "../rounds/earlier";
import { Editor } from "./editor";
import { kindLabel, Words } from "./parts";
import { activeId, editComment, findComment, removeComment } from "./store";
import type { Comment } from "./types";

interface Props {
  comment: Comment;
  /** More controls for its editor. */
  editorExtras?: ComponentChildren;
  /** More for its header, and for its foot. */
  tags?: ComponentChildren;
  children?: ComponentChildren;
  /** Replaces opening the editor, for a comment that is edited elsewhere. */
  onEdit?: () => void;
}

/** One comment: a draft, an open editor, or a comment of an earlier round. */
export function CommentCard({ comment, editorExtras, onEdit, tags, children }: Props) {
  const activate = () => {
    activeId.value = comment.id;
  };
  return (
    <article
      class={activeId.value === comment.id ? "comment active" : "comment"}
      data-comment={comment.id}
      onPointerUp={activate}
      onFocusIn={(event) => (event.target as Element).matches(":focus-visible") && activate()}
    >
      {comment.round ? <Earlier {...{ comment, tags }} /> : <Draft {...{ comment, editorExtras, onEdit, tags }} />}
      {children}
    </article>
  );
}

function Draft({ comment, editorExtras, onEdit, tags }: Props) {
  const moved = comment.state !== undefined && comment.state !== "unchanged";
  const parent = findComment(comment.follows ?? comment.inReplyTo);
  return (
    <>
      <header class="row">
        <strong>{kindLabel(comment)}</strong>
        {tags}
        {comment.source && <span class="tag">{[comment.source, comment.author].filter(Boolean).join(" · ")}</span>}
        {moved && <span class="tag amber">{comment.state === "changed" ? "text changed" : "outdated"}</span>}
        <span class="grow" />
        {!comment.unfinished && (
          <span class="comment-actions">
            <button
              type="button"
              class="button quiet small icon"
              aria-label="Edit comment"
              title="Edit (e)"
              onClick={onEdit ?? (() => editComment(comment.id))}
            >
              <Pencil />
            </button>
            <button
              type="button"
              class="button quiet small icon"
              aria-label="Remove comment"
              title="Remove (x)"
              onClick={() => removeComment(comment.id)}
            >
              <Trash2 />
            </button>
          </span>
        )}
      </header>
      {moved && comment.kind !== "deletion" && <q class="comment-quote">{comment.quote}</q>}
      {parent?.text && parent.text !== comment.text && <p class="comment-quote">To: {parent.text}</p>}
      {comment.unfinished ? <Editor comment={comment}>{editorExtras}</Editor> : <Words comment={comment} />}
      {comment.refusal && <p class="comment-refusal">Not saved: {comment.refusal}</p>}
    </>
  );
}
