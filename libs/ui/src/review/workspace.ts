// What the page does with the work tree.
import { effect, signal } from "@preact/signals";
import { toast, toastError } from "../design/toast";
import type { DiffFile } from "../diff/file";
import { call, get } from "../session/api";
import { connection, outcome } from "../session/live";
import { model, state } from "./state";

/** The least pause between looks at the work tree. A slow repository gets a longer one. */
const LOOK_EVERY_MS = 3000;

/** The files that have changed on disk since the diff was read. */
export const changedOnDisk = signal<string[]>([]);

export function watchWorkTree(): void {
  effect(() => {
    void model.value;
    changedOnDisk.value = [];
  });
  if (!state.peek().repository) return;
  const look = async () => {
    const [started, view] = [performance.now(), model.peek()?.api.id];
    if (view && !document.hidden && connection.peek() === "live") {
      // A failure here will be reported by whatever the reviewer does next.
      const answer = await get<{ changed?: string[] }>("diff/fresh", { snapshot: view }).catch(() => undefined);
      if (answer && view === model.peek()?.api.id) changedOnDisk.value = answer.changed ?? [];
    }
    if (!outcome.peek()) setTimeout(look, Math.max(LOOK_EVERY_MS, 20 * (performance.now() - started)));
  };
  setTimeout(look, LOOK_EVERY_MS);
}

export const stagingOf = (file: DiffFile) => state.value.staging?.[file.path];

export function toggleStaged(file: DiffFile): void {
  if (stagingOf(file))
    call("POST", "git-add", { filePath: file.path, undo: stagingOf(file) === "staged" }).catch(toastError);
}

export function openInEditor(filePath: string, line = 1): void {
  call<{ editor: string }>("POST", "open-in", { filePath, line }).then(
    ({ editor }) => toast(`Opened in ${editor}`),
    toastError,
  );
}
