// Sending the reviewer's decision.
import { computed, signal } from "@preact/signals";
import { outgoing } from "../comments/store";
import { addShortcuts } from "../design/keys";
import { toastError } from "../design/toast";
import { ApiError, call } from "../session/api";
import { boot } from "../session/boot";
import { callerGone, conclude, connection, type Outcome, outcome, waitForNextRound } from "../session/live";
import { releaseUnsaved, settle } from "../session/outbox";
import { arrivedByOffer, stopWaiting } from "../session/wait";
import { settings } from "../settings/store";
import { showPreview } from "./preview";

/** The server's answer to a decision. */
export interface Receipt {
  id: string;
  message: string;
  saveError?: string;
  notes?: Record<string, { success: boolean; error?: string }>;
}

const ROUTES = { approved: "approve", annotated: "feedback", dismissed: "exit" } as const;

export const receipt = signal<Receipt | undefined>(undefined);
const deciding = signal(false);
/** Until the draft has arrived, the page cannot say what a button would send. */
export const canDecide = computed(() => connection.value === "live" && !deciding.value && !outcome.value);
export const permissionMode = computed(() => settings.value.permissionMode || "acceptEdits");

/** The decision that the primary button and Mod+Enter make. */
export const primary = computed((): { outcome: Outcome; label: string } => {
  const sending = outgoing.value;
  if (sending.length > 0) {
    return { outcome: "annotated", label: sending.every((each) => each.answer) ? "Send answers" : "Send feedback" };
  }
  return boot.canApprove ? { outcome: "approved", label: "Approve" } : { outcome: "dismissed", label: "Close" };
});

/** A round that replaces another in this tab must not catch a click that was meant for the last. */
const settled = signal(!arrivedByOffer());
setTimeout(() => {
  settled.value = true;
}, 800);

let shownRevision = () => "";
let showUnread: (() => void) | undefined;

/** Until the page knows what it shows, the server could not tell whether an approval is of that text. */
export const canApprove = () => canDecide.value && settled.value && shownRevision() !== "";

export function setShownRevision(given: () => string, whenRefused?: () => void): void {
  showUnread = whenRefused;
  shownRevision = given;
}

export async function decide(chosen: Outcome): Promise<void> {
  if (!(chosen === "approved" ? canApprove() : canDecide.peek())) return;
  deciding.value = true;
  const request = {
    revision: shownRevision(),
    seen: outgoing.peek().length,
    permissionMode: boot.surface === "plan" && chosen === "approved" ? permissionMode.peek() : undefined,
  };
  try {
    // The agent may be back at once, so the tab waits for it before the feedback leaves.
    await Promise.all([
      chosen === "dismissed" ? settle().catch(() => {}) : settle(),
      chosen === "annotated" && waitForNextRound(),
    ]);
    receipt.value = await call<Receipt>("POST", ROUTES[chosen], request);
    if (chosen !== "dismissed") releaseUnsaved();
    conclude(chosen);
  } catch (error) {
    if (outcome.peek()) return;
    if (connection.peek() === "live" && !callerGone.peek()) stopWaiting();
    toastError(error);
    if (error instanceof ApiError && error.code === "plan_revised") showUnread?.();
  } finally {
    deciding.value = false;
  }
}

export function addDecisionShortcuts(): void {
  addShortcuts("Review", [
    {
      keys: "Mod+Enter",
      does: boot.canApprove ? "Send the feedback, or approve if there is none" : "Send the feedback",
      when: () => primary.value.outcome !== "dismissed",
      run: () => decide(primary.value.outcome),
    },
    { keys: "Mod+Shift+Enter", does: "Preview the feedback", run: showPreview },
  ]);
}
