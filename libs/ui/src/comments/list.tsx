import { Dialog, openDialog } from "../design/dialog";
import { baseName } from "../design/words";
import { RoundSummary, StateTag } from "../rounds/summary";
import { goToComment, inOrder } from "./navigate";
import { kindLabel } from "./parts";
import { comments, isBlank } from "./store";
import type { Comment } from "./types";

export const showCommentList = () => openDialog((close) => <CommentList close={close} />);

function CommentList({ close }: { close: () => void }) {
  const all = inOrder(comments.value.filter((each) => !isBlank(each)));
  const rows = (list: Comment[]) =>
    list.map((comment) => (
      <button
        key={comment.id}
        type="button"
        class={comment.resolved ? "comment-row soft" : "comment-row"}
        onClick={() => {
          close();
          goToComment(comment);
        }}
      >
        <span class="soft">{where(comment)}</span>
        <span class="grow">
          {[!comment.text || comment.label ? kindLabel(comment) : "", comment.text || comment.quote]
            .filter(Boolean)
            .join(": ")}
        </span>
        {comment.round && <StateTag comment={comment} />}
        {comment.resolved && <span class="tag">resolved</span>}
      </button>
    ));
  const drafts = all.filter((each) => !each.round);
  const earlier = all.filter((each) => each.round);
  return (
    <Dialog title="All comments" close={close} wide>
      {drafts.length > 0 ? <h3>To send</h3> : <p class="soft">No new comments yet.</p>}
      {rows(drafts)}
      {earlier.length > 0 && (
        <h3 class="comment-list-earlier">
          <RoundSummary />
        </h3>
      )}
      {rows(earlier)}
    </Dialog>
  );
}

function where({ path, place }: Comment): string {
  const line = place?.startLine;
  if (path) return baseName(path) + (line ? `:${line}` : "");
  return line ? `Line ${line}` : "—";
}
