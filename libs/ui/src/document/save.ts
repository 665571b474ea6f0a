// Keeping a copy of the document: as a download, or in a notes app.
import { saveFile } from "../design/download";
import type { MenuItem } from "../design/menu";
import { toast, toastError } from "../design/toast";
import { baseName } from "../design/words";
import { call, get } from "../session/api";
import { boot } from "../session/boot";
import { settings } from "../settings/store";
import { noun, view } from "./view";

const APPS = { obsidian: "Obsidian", bear: "Bear", octarine: "Octarine" } as const;
type App = keyof typeof APPS;

async function download(): Promise<void> {
  const { path, revision } = view.value;
  const { text } = await get<{ text: string }>("source", { path, revision });
  saveFile(noun === "file" || /\.\w+$/.test(path) ? baseName(path) || boot.label : `${path || boot.label}.md`, text);
}

async function saveTo(app: App): Promise<void> {
  type Results = Record<App, { error?: string; path?: string }>;
  const result = (await call<{ results: Results }>("POST", "save-notes", { [app]: {}, path: view.value.path })).results[
    app
  ];
  if (result.error) throw new Error(`Not saved to ${APPS[app]}: ${result.error}`);
  toast(result.path ? `Saved to ${result.path}` : `Sent to ${APPS[app]}`);
}

/** Saves to the first notes app that is set up, else to disk. */
export function save(): void {
  const { obsidian, bear, octarine } = settings.value;
  const app = obsidian.vaultPath ? "obsidian" : bear.enabled ? "bear" : octarine.workspace ? "octarine" : undefined;
  (app ? saveTo(app) : download()).catch(toastError);
}

export function saveMenu(): MenuItem[] {
  const apps: App[] = settings.value.octarine.workspace ? ["obsidian", "bear", "octarine"] : ["obsidian", "bear"];
  return [
    { label: "Save to disk", run: () => download().catch(toastError) },
    ...apps.map((app) => ({ label: `Save to ${APPS[app]}`, run: () => saveTo(app).catch(toastError) })),
  ];
}
