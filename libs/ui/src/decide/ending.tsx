import { useSignal } from "@preact/signals";
import { CircleCheck, CircleX, Send } from "lucide-preact";
import { copyAndSay } from "../design/toast";
import { boot } from "../session/boot";
import { callerGone, type Outcome, outcome } from "../session/live";
import { Curtain } from "./curtain";
import { receipt } from "./decide";

/** Covers the page once the review is decided. After feedback, the next round replaces it. */
export function Ending() {
  return outcome.value ? <Decided outcome={outcome.value} /> : null;
}

function Decided({ outcome }: { outcome: Outcome }) {
  const stranded = callerGone.value && outcome !== "dismissed";
  // The agent's next message is a subject of its own.
  const hasNextRound = boot.surface !== "annotate-last";
  const afterFeedback = hasNextRound
    ? `Keep this tab open. When ${boot.agent} is back, the next round shows here.`
    : "You can close this tab.";
  const [Icon, title, text] = (
    {
      approved: [CircleCheck, "Approved", `${boot.agent} can go ahead. You can close this tab.`],
      annotated: [Send, "Feedback sent", afterFeedback],
      dismissed: [CircleX, "Closed without a decision", "Any comments are kept for the next time this is opened."],
    } as const
  )[outcome];
  const heading = stranded ? (outcome === "approved" ? "Approval saved" : "Feedback saved") : title;

  const sent = receipt.value;
  const failures = [sent?.saveError, ...Object.values(sent?.notes ?? {}).map((each) => each.error)].filter(Boolean);
  return (
    <Curtain outcome={outcome} icon={<Icon />} heading={heading}>
      {stranded ? (
        <p>
          {boot.agent} had gone. Tell it to run <code>plannotator feedback {sent?.id}</code>, or paste it a copy.
        </p>
      ) : (
        <p>{text}</p>
      )}
      {failures.map((failure) => (
        <p key={failure} class="comment-refusal">
          A copy was not saved: {failure}
        </p>
      ))}
      <div class="row">
        {outcome === "annotated" && hasNextRound && <NotifyButton />}
        {sent?.message && (stranded || outcome === "annotated") && (
          <button type="button" class="button" onClick={() => copyAndSay(sent.message, "Feedback")}>
            Copy the feedback
          </button>
        )}
      </div>
    </Curtain>
  );
}

function NotifyButton() {
  const permission = useSignal(window.Notification?.permission);
  if (permission.value !== "default") return null;
  const ask = async () => {
    permission.value = await Notification.requestPermission();
  };
  return (
    <button type="button" class="button" onClick={ask}>
      Notify me when it is ready
    </button>
  );
}
