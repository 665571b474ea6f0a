import type { ComponentChildren } from "preact";
import { kindLabel, Words } from "../comments/parts";
import { activeId } from "../comments/store";
import type { Comment } from "../comments/types";
import { boot } from "../session/boot";
import { followUpOf, reply, sendAgain, toggleResolved } from "./actions";
import { StateTag } from "./summary";

/** A comment of an earlier round, with what became of its text and what the agent answered. */
export function Earlier({ comment, tags }: { comment: Comment; tags?: ComponentChildren }) {
  const followed = followUpOf(comment) !== undefined;
  const folded = (comment.resolved || followed) && activeId.value !== comment.id;
  const action = (label: string, key: string, act: (comment: Comment) => void) => (
    <button type="button" class="button small" title={`${label} (${key})`} onClick={() => act(comment)}>
      {label}
    </button>
  );
  return (
    <>
      <header class="row">
        <strong class="soft">Round {comment.round}</strong>
        {(comment.kind !== "comment" || comment.label) && <strong>{kindLabel(comment)}</strong>}
        {tags}
        {comment.source && <span class="tag">{comment.source}</span>}
        <StateTag comment={comment} />
        {comment.applied !== undefined && (
          <span class={comment.applied ? "tag green" : "tag amber"}>{comment.applied ? "applied" : "not applied"}</span>
        )}
        {comment.resolved && <span class="tag">resolved</span>}
        {followed && <span class="tag">followed up</span>}
      </header>
      {!folded && (
        <>
          <Words comment={comment} />
          <Fate comment={comment} />
          {comment.undelivered && (
            <p class="comment-refusal">Sent after {boot.agent} had gone, so it may not have seen this.</p>
          )}
          {comment.replies?.map((each) => (
            <p key={each.createdAt} class="agent-reply">
              <strong>{each.author}</strong>
              {each.text}
            </p>
          ))}
          <div class="row earlier-actions">
            {action(comment.resolved ? "Reopen" : "Resolve", "e", toggleResolved)}
            {action("Reply", "r", reply)}
            {!followed && action("Send again", "s", sendAgain)}
          </div>
        </>
      )}
    </>
  );
}

function Fate({ comment }: { comment: Comment }) {
  const quotedAlready = comment.kind === "deletion" || comment.replacement !== undefined;
  if (!comment.place || comment.state === "unchanged" || comment.applied) return null;
  if (comment.state !== "changed") return quotedAlready ? null : <q class="comment-quote">{comment.quote}</q>;
  return (
    <div class={comment.side ? "before-after code" : "before-after"}>
      <div>
        <span class="soft">Before</span>
        <p>{comment.quote}</p>
      </div>
      <div>
        <span class="soft">After</span>
        <p>{comment.place.text}</p>
      </div>
    </div>
  );
}
