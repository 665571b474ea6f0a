// Browser notifications of new questions, and the one offer to turn them on.
import { effect, signal } from "@preact/signals";
import { toastError } from "../design/toast";
import { go } from "./place";
import { saveSettings, settings } from "./preferences";
import { latest, rearrange } from "./rows";

const supported = "Notification" in window;
const somethingArrived = signal(false);

const choice = () => settings.value?.inboxNotifications;

export const notifies = () => Boolean(supported && choice()?.enabled && Notification.permission === "granted");

export async function setNotifications(wanted: boolean): Promise<void> {
  const enabled = wanted && supported && (await Notification.requestPermission()) === "granted";
  if (wanted && !enabled) toastError("The browser did not allow notifications for this address.");
  await saveSettings({
    inboxNotifications: { enabled, dismissed: !enabled, allowedOrigin: enabled ? location.origin : "" },
  });
}

export function watchArrivals(): void {
  let seenUntil: string | undefined;
  effect(() => {
    if (!latest.value) return;
    const { newest, asking, projects } = latest.value;
    const unread = projects.reduce((sum, each) => sum + each.unread, 0);
    document.title = unread > 0 ? `(${unread}) Inbox` : "Inbox";
    const before = seenUntil;
    seenUntil = [before, newest?.last_at].sort().findLast(Boolean) ?? "";
    if (before === undefined || seenUntil <= before) return;
    somethingArrived.value = true;
    if (!asking || asking.last_at <= before || (!document.hidden && document.hasFocus()) || !notifies()) return;
    const body = asking.questions.prompt ?? "";
    new Notification(`${asking.agent} asks, in ${asking.project.name}`, { body, tag: asking.thread_id }).onclick =
      () => {
        focus();
        go({ thread: asking.thread_id });
        rearrange();
      };
  });
}

export function NotificationOffer() {
  const { enabled, dismissed, allowedOrigin } = choice() ?? {};
  const moved = enabled && allowedOrigin !== location.origin && !notifies();
  if (!supported || !settings.value || !(moved || (somethingArrived.value && !enabled && !dismissed))) return null;
  return (
    <p class="banner row">
      <span class="grow">
        {moved
          ? "The Inbox moved to a new address. Allow notifications again."
          : "Get a notification when an agent asks something?"}
      </span>
      <button type="button" class="button small primary" onClick={() => setNotifications(true)}>
        Allow
      </button>
      <button type="button" class="button small" onClick={() => setNotifications(false)}>
        No thanks
      </button>
    </p>
  );
}
