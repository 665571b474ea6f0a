import { CircleX, Send } from "lucide-preact";
import { Curtain } from "../decide/curtain";
import { addShortcuts, keyLabel } from "../design/keys";
import { mount } from "../design/mount";
import { bundle } from "../goal/entries";
import { factList } from "../goal/facts";
import { interview } from "../goal/interview";
import { leaveField, stepCard } from "../goal/parts";
import { boot } from "../session/boot";
import { callerGone, connection, outcome, storedMarks, unsaved } from "../session/live";
import { SessionNotice } from "../session/notice";
import { canEnd, decisionId, end, startPlainSession } from "../session/plain";

const form = bundle.stage === "facts" ? factList : interview;
const submit = () => end("annotated");

function Buttons() {
  return (
    <>
      <span class="soft progress">{form.progress()}</span>
      <button
        type="button"
        class="button quiet"
        title="End without submitting. What you entered is kept for next time."
        disabled={!canEnd.value}
        onClick={() => end("dismissed")}
      >
        Close
      </button>
      <button
        type="button"
        class="button primary"
        title={keyLabel("Mod+Enter")}
        disabled={!canEnd.value}
        onClick={submit}
      >
        Submit {bundle.stage === "facts" ? "facts" : "answers"}
      </button>
    </>
  );
}

function Ended() {
  if (!outcome.value) return null;
  if (outcome.value === "dismissed") {
    return (
      <Curtain outcome="dismissed" icon={<CircleX />} heading="Closed without submitting">
        <p>What you entered is kept for the next time this is opened.</p>
      </Curtain>
    );
  }
  return (
    <Curtain outcome={outcome.value} icon={<Send />} heading={callerGone.value ? "Saved" : "Submitted"}>
      {callerGone.value ? (
        <p>
          {boot.agent} had gone. Tell it to run <code>plannotator feedback {decisionId.value}</code>.
        </p>
      ) : (
        <p>{boot.agent} has it. You can close this tab.</p>
      )}
    </Curtain>
  );
}

function notice(offline: boolean): [string, string] | undefined {
  if (offline || connection.value === "ended") {
    return [
      `${boot.agent} has gone or cannot be reached.`,
      "Go on: what you enter is kept in this browser until it is back.",
    ];
  }
  if (unsaved.value) return ["This is not being saved to disk.", `You can still submit it. (${unsaved.value})`];
  return callerGone.value
    ? [`${boot.agent} has gone.`, "Go on: everything is saved for when it runs again."]
    : undefined;
}

// The fields take input before the socket opens, so they must start from what is stored.
storedMarks.value = bundle.marks ?? {};
addShortcuts(`Each ${form.noun}`, [
  { keys: "j", does: "Next", run: () => stepCard(1) },
  { keys: "k", does: "Previous", run: () => stepCard(-1) },
  ...form.shortcuts,
  { keys: "Escape", does: "Leave a field", inFields: true, run: leaveField },
]);
addShortcuts("Goal", [{ keys: "Mod+Enter", does: "Submit", inFields: true, run: submit }]);
startPlainSession("Goal", <Buttons />, [<SessionNotice key="notice" notice={notice} />, <Ended key="ended" />]);
mount("items", <form.Items />);
