import { computed } from "@preact/signals";
import { comments } from "../comments/store";
import type { Comment, State } from "../comments/types";
import { counted } from "../design/words";

const STATES: [State, words: string, colour: string][] = [
  ["changed", "changed", "accent"],
  ["removed", "removed", "red"],
  ["unchanged", "untouched", "amber"],
  ["unplaced", "not found", ""],
  ["unseen", "not seen yet", ""],
];

/** The last round's comments, and older ones that are still open. */
export const earlierComments = computed(() => {
  const sent = comments.value.filter((each) => each.round);
  const lastRound = Math.max(0, ...sent.map((each) => each.round ?? 0));
  return sent.filter((each) => each.round === lastRound || !each.resolved);
});

/** "5 comments: 3 changed, 1 removed, 1 untouched". These are facts about the text, not about intent. */
export function RoundSummary() {
  const earlier = earlierComments.value;
  if (earlier.length === 0) return null;
  const parts = STATES.map(([state, words]) => [earlier.filter((each) => each.state === state).length, words])
    .filter(([count]) => count)
    .map((part) => part.join(" "));
  return <span class="round-summary">{`${counted(earlier.length, "comment")}: ${parts.join(", ")}`}</span>;
}

/** What became of a comment's text. */
export function StateTag({ comment }: { comment: Comment }) {
  const [state, words, colour] = STATES.find(([each]) => each === comment.state) ?? [];
  return <span class={`tag ${colour}`}>{state === "unchanged" ? state : words}</span>;
}
