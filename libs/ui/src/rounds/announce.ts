import { boot } from "../session/boot";
import { readStored, writeStored } from "../session/storage";

/** Tells someone who is looking elsewhere that the next round has arrived in this tab. */
export function announceRound(): void {
  const reloaded = readStored("sessionStorage", "announced") === location.pathname;
  writeStored("sessionStorage", "announced", location.pathname);
  if (boot.round < 2 || reloaded) return;

  const title = document.title;
  const ready = `Round ${boot.round} is ready`;
  document.title = `● ${ready} · ${boot.label}`;
  const seen = () => {
    document.title = title;
  };
  addEventListener("pointerdown", seen, { once: true });
  addEventListener("keydown", seen, { once: true });

  if (!document.hasFocus() && window.Notification?.permission === "granted") {
    new Notification(ready, { body: boot.label, tag: boot.subjectKey }).onclick = () => window.focus();
  }
}
