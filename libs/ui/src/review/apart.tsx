import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronUp } from "lucide-preact";
import { inOrder } from "../comments/navigate";
import { activeId } from "../comments/store";
import type { Comment } from "../comments/types";
import { counted } from "../design/words";
import { CodeComment } from "./card";
import { apart, detailOf, fileOf, linesOf, pathOf, reveal, soughtId } from "./comments";
import { showExcerpt } from "./excerpt";
import { NO_ROUNDS, narrow, report, rowsPainted, samePair, show, state } from "./state";

const PAGE = 8;

/** The comments that no line on screen holds: those on the whole review, and those on other files or versions. */
export function Apart() {
  const shown = useSignal(PAGE);
  const folded = useSignal(narrow.peek());
  const all = inOrder(apart.value);
  if (!all.length) return null;
  const active = all.find((each) => each.id === activeId.value);
  const open = !folded.value || active !== undefined;
  const toggle = () => {
    folded.value = open;
    if (active) activeId.value = undefined;
  };
  return (
    <aside class={open ? "review-apart open" : "review-apart"} aria-label="Other comments">
      <button type="button" class="button quiet" aria-expanded={open} onClick={toggle}>
        <span class="grow">{counted(all.length, "other comment")}</span>
        {open ? <ChevronDown /> : <ChevronUp />}
      </button>
      {open && rowsPainted.value && (
        <div class="review-apart-list">
          {all
            .filter((each, i) => i < shown.value || each === active)
            .map((comment) => (
              <div key={comment.id}>
                {comment.path && <Whereabouts comment={comment} />}
                <CodeComment comment={comment} />
              </div>
            ))}
          {all.length > shown.value && (
            <button
              type="button"
              class="button small"
              onClick={() => {
                shown.value += 4 * PAGE;
              }}
            >
              Show more
            </button>
          )}
        </div>
      )}
    </aside>
  );
}

function Whereabouts({ comment }: { comment: Comment }) {
  const line = linesOf(comment)?.first;
  return (
    <div class="review-whereabouts">
      <button type="button" title="Show it in its file" onClick={() => showInFile(comment).catch(report)}>
        {pathOf(comment)}
        {line && `:${line}`}
      </button>
      {comment.state === "unchanged" && comment.place?.text && comment.replacement === undefined && (
        <pre>{comment.place.text}</pre>
      )}
    </div>
  );
}

/** Switches to the comparison that has the comment's lines, or else shows them by themselves. */
async function showInFile(comment: Comment) {
  const rounds = detailOf(comment).rounds ?? NO_ROUNDS;
  if (!samePair(rounds, state.value.rounds)) await show({ rounds });
  if (fileOf(comment)) return reveal(comment);
  soughtId.value = comment.id;
  await showExcerpt(pathOf(comment) ?? "", linesOf(comment)?.first ?? 1);
}
