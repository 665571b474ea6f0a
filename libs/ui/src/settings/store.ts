// Settings live in config.json, so that they hold on any port and in any browser.
import { effect, signal } from "@preact/signals";
import { toastError } from "../design/toast";
import { call } from "../session/api";
import { boot } from "../session/boot";
import type { Settings, SettingsChange } from "./types";

export const settings = signal(boot.settings);

effect(() => {
  document.documentElement.dataset.theme = settings.value.theme.mode;
});

let saving: Promise<unknown> = Promise.resolve();

/** Applies the change at once. It holds for this page even if it cannot be stored. */
export function saveSettings(change: SettingsChange): Promise<unknown> {
  const merged: Record<string, unknown> = { ...settings.peek() };
  for (const [key, value] of Object.entries(change)) {
    const isGroup = typeof value === "object" && !Array.isArray(value);
    merged[key] = isGroup ? { ...(merged[key] as object), ...value } : value;
  }
  settings.value = merged as unknown as Settings;
  saving = saving.then(() => call("POST", "config", change)).catch(toastError);
  return saving;
}
