// The pieces that a draft's card and an earlier comment's card share.
import { X } from "lucide-preact";
import { baseName } from "../design/words";
import { apiPath } from "../session/api";
import { changeComment } from "./store";
import type { Comment } from "./types";

const MAX_DIFF_LINES = 40;

/** What kind of comment this is, in a word. */
export function kindLabel(comment: Comment): string {
  if (comment.label) return comment.label;
  if (comment.kind === "deletion") return "Delete";
  if (comment.kind === "edit") return "Direct edit";
  if (comment.replacement !== undefined) return "Replace";
  if (comment.follows || comment.inReplyTo) return "Reply";
  return comment.place || comment.selection || comment.path ? "Comment" : "Global comment";
}

/** What a comment says and asks for. */
export function Words({ comment }: { comment: Comment }) {
  return (
    <>
      {comment.kind === "deletion" && <del class="comment-quote">{comment.quote}</del>}
      {comment.replacement !== undefined && comment.replacement !== comment.quote && (
        <div class={comment.side ? "comment-swap code" : "comment-swap"}>
          <del>{comment.quote}</del>
          {comment.replacement && <ins>{comment.replacement}</ins>}
        </div>
      )}
      {comment.diff && <Diff diff={comment.diff} />}
      {comment.text && <p class="comment-text">{comment.text}</p>}
      <Attachments comment={comment} />
    </>
  );
}

function Diff({ diff }: { diff: string }) {
  const lines = diff
    .split("\n")
    .slice(2)
    .filter((line) => /^[+-]/.test(line));
  return (
    <div class="comment-swap code">
      {lines
        .slice(0, MAX_DIFF_LINES)
        .map((line, i) => (line[0] === "+" ? <ins key={i}>{line.slice(1)}</ins> : <del key={i}>{line.slice(1)}</del>))}
      {lines.length > MAX_DIFF_LINES && <span class="soft">and {lines.length - MAX_DIFF_LINES} more lines</span>}
    </div>
  );
}

export function Attachments({ comment, removable }: { comment: Comment; removable?: boolean }) {
  if (!comment.images?.length) return null;
  return (
    <div class="attachments">
      {comment.images.map((image) => {
        const url = `${apiPath}images/${baseName(image.path)}`;
        const remove = () => changeComment(comment.id, { images: comment.images?.filter((each) => each !== image) });
        return (
          <div key={image.path}>
            <a href={url} target="_blank" rel="noreferrer" title={image.name}>
              <img src={url} alt={image.name} />
            </a>
            {removable && (
              <button type="button" class="button small icon" aria-label={`Remove ${image.name}`} onClick={remove}>
                <X />
              </button>
            )}
          </div>
        );
      })}
    </div>
  );
}
