// Connects a page that takes no comments: a form, or one that is only read.
import { computed, signal } from "@preact/signals";
import { Keyboard } from "lucide-preact";
import type { ComponentChild } from "preact";
import { addShortcuts, showShortcuts } from "../design/keys";
import { mount } from "../design/mount";
import { Toasts, toastError } from "../design/toast";
import { call } from "./api";
import { conclude, connect, connection, outcome } from "./live";
import { releaseUnsaved, settle } from "./outbox";
import { pairingToken } from "./pairing";

const ending = signal(false);
export const canEnd = computed(() => connection.value === "live" && !ending.value && !outcome.value);
/** The id of the decision, once this tab has made it. */
export const decisionId = signal("");

export function startPlainSession(heading: string, buttons: ComponentChild, overlays: ComponentChild[]): void {
  pairingToken();
  connect();
  addShortcuts(heading, [{ keys: "?", does: "List these keys", run: showShortcuts }]);
  mount(
    "bar-tools",
    <button
      type="button"
      class="button quiet icon"
      aria-label="Keyboard shortcuts"
      title="Keyboard shortcuts (?)"
      onClick={showShortcuts}
    >
      <Keyboard />
    </button>,
  );
  mount("bar-decide", buttons);
  mount("overlays", [...overlays, <Toasts key="toasts" />]);
}

/** Submits the marks ("annotated") or leaves them for next time. A refusal is shown, and the page goes on. */
export async function end(chosen: "annotated" | "dismissed"): Promise<void> {
  if (!canEnd.peek()) return;
  const submits = chosen === "annotated";
  ending.value = true;
  try {
    await (submits ? settle() : settle().catch(() => {}));
    decisionId.value = (await call<{ id: string }>("POST", submits ? "feedback" : "exit")).id;
    if (submits) releaseUnsaved();
    conclude(chosen);
  } catch (error) {
    if (!outcome.peek()) toastError(error);
  } finally {
    ending.value = false;
  }
}
