import { useSignal, useSignalEffect } from "@preact/signals";
import { TriangleAlert } from "lucide-preact";
import { boot } from "./boot";
import { callerGone, connection, outcome, unsaved } from "./live";

/** A blip of the connection is not worth a word. */
const PATIENCE_MS = 1200;

/** Says when comments are not reaching the agent or the disk, and where they are instead. */
export function SessionNotice({ notice = aboutComments }) {
  const offline = useSignal(false);
  useSignalEffect(() => {
    offline.value = false;
    if (connection.value !== "offline") return;
    const timer = setTimeout(() => {
      offline.value = true;
    }, PATIENCE_MS);
    return () => clearTimeout(timer);
  });

  const [lead, rest] = notice(offline.value) ?? [];
  return (
    <div role="status">
      {lead && !outcome.value && (
        <p class="notice">
          <TriangleAlert />
          <span>
            <strong>{lead}</strong> {rest}
          </span>
        </p>
      )}
    </div>
  );
}

function aboutComments(offline: boolean): [string, string] | undefined {
  if (connection.value === "ended") {
    return ["This review has ended.", "New comments are kept in this browser and join the next round."];
  }
  if (offline) {
    return [
      `${boot.agent} has gone or cannot be reached.`,
      "Keep commenting: your comments are kept in this browser until it is back.",
    ];
  }
  if (unsaved.value) return ["Comments are not being saved to disk.", `You can still send them. (${unsaved.value})`];
  if (callerGone.value) {
    return [`${boot.agent} has gone.`, "Keep commenting: everything is saved, and it returns here when it runs again."];
  }
  return undefined;
}
