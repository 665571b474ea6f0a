import { addShortcuts, type Shortcut } from "../design/keys";
import { chooseSide, expandAtCursor, liveCursor, moveChange, moveFile, moveRow, selectedLines } from "../diff/cursor";
import type { DiffFile } from "../diff/file";
import type { DiffModel } from "../diff/model";
import { type Passage, textOf } from "../diff/text";
import { boot } from "../session/boot";
import { searchField } from "./bars";
import { commentOn, commentOnFile } from "./comments";
import { pickBase, pickComparison, toggleSinceLastReview } from "./comparisons";
import { toggleSplit, toggleWhitespace, toggleWrap } from "./options";
import { filterField, toggleTree, treeOpen } from "./page";
import { selected } from "./selection";
import { model, refresh, report, state } from "./state";
import { findSymbol, isName, pickSymbol } from "./symbols";
import { toggleViewed } from "./viewed";
import { openInEditor, toggleStaged } from "./workspace";

/** The selected code, or else the rows under the cursor. */
function passage(): Passage | undefined {
  const cursor = model.value && liveCursor(model.value);
  const lines = cursor && selectedLines(cursor, model.value?.style.split ?? false);
  return selected.value ?? (lines && { file: cursor.file, lines });
}

type Action = Pick<Shortcut, "run" | "when">;

function on<T>(find: () => T | undefined, act: (found: T) => unknown): Action {
  return { when: () => find() !== undefined, run: () => Promise.resolve(act(find() as T)).catch(report) };
}

const onDiff = (act: (diff: DiffModel) => unknown) => on(() => model.value, act);
const onFile = (act: (file: DiffFile, diff: DiffModel) => unknown) =>
  on(
    () => model.value?.current.value,
    (file) => model.value && act(file, model.value),
  );

function viewAndGoOn(file: DiffFile, diff: DiffModel) {
  toggleViewed(diff, file);
  if (file.viewed) moveFile(diff, 1, (next) => !next.viewed);
}

function lookUp() {
  const [name, at] = [selected.value?.text.trim() ?? "", passage()];
  if (isName(name)) void findSymbol(name);
  else pickSymbol((at && textOf(at.file, at.lines)) ?? "");
}

function filterFiles() {
  treeOpen.value = true;
  queueMicrotask(() => filterField.current?.select());
}

export function addReviewShortcuts(): void {
  const search = () => searchField.current?.select();
  const hasCursor = () => model.value?.cursor.value !== undefined && !document.activeElement?.matches(".diff-pan");
  addShortcuts("Moving", [
    { keys: "j", does: "Next line", ...onDiff((diff) => moveRow(diff, 1)) },
    { keys: "k", does: "Previous line", ...onDiff((diff) => moveRow(diff, -1)) },
    { keys: "J", does: "Select down", ...onDiff((diff) => moveRow(diff, 1, true)) },
    { keys: "K", does: "Select up", ...onDiff((diff) => moveRow(diff, -1, true)) },
    { keys: "ArrowLeft", does: "Old side", ...onDiff((diff) => chooseSide(diff, "old")), when: hasCursor },
    { keys: "ArrowRight", does: "New side", ...onDiff((diff) => chooseSide(diff, "new")), when: hasCursor },
    { keys: "n", does: "Next change", ...onDiff((diff) => moveChange(diff, 1)) },
    { keys: "p", does: "Previous change", ...onDiff((diff) => moveChange(diff, -1)) },
    { keys: "N", does: "Next file", ...onDiff((diff) => moveFile(diff, 1)) },
    { keys: "P", does: "Previous file", ...onDiff((diff) => moveFile(diff, -1)) },
    { keys: "t", does: "Go to a file", run: filterFiles },
    { keys: "/", does: "Search the diff", run: search },
    { keys: "Mod+F", inFields: true, run: search },
  ]);
  addShortcuts("These lines", [
    { keys: "c", does: "Comment", ...on(passage, commentOn) },
    { keys: "=", does: "Suggest code", ...on(passage, (at) => commentOn(at, at.lines.side === "new")) },
    { keys: "z", does: "Show more context", ...onDiff(expandAtCursor) },
  ]);
  addShortcuts("This file", [
    { keys: "v", does: "Mark as viewed, and go on", ...onFile(viewAndGoOn) },
    { keys: "C", does: "Comment on the file", ...onFile(commentOnFile) },
    { keys: "o", does: "Fold or unfold", ...onFile((file, diff) => diff.fold(file, !file.closed)) },
    { keys: "m", does: "Rendered markdown", ...onFile((file, diff) => diff.toggleRendered(file)) },
  ]);
  addShortcuts("The diff", [
    { keys: "u", does: "Split or unified", run: toggleSplit },
    { keys: "w", does: "Hide or show whitespace", run: toggleWhitespace },
    { keys: "W", does: "Wrap long lines", run: toggleWrap },
    { keys: "Mod+B", does: "File tree", run: toggleTree },
    { keys: "b", does: "Choose what to compare", run: pickComparison },
  ]);
  if (boot.round > 1)
    addShortcuts("The diff", [{ keys: "V", does: "Since my last review, or all", run: toggleSinceLastReview }]);
  if (!state.peek().repository) return;
  const lineIn = (file: DiffFile) => (passage()?.file === file ? passage()?.lines.first : undefined);
  addShortcuts("These lines", [{ keys: "d", does: "Definition and uses (or Ctrl-click)", run: lookUp }]);
  addShortcuts("This file", [
    { keys: "a", does: "Stage or unstage", ...onFile(toggleStaged) },
    { keys: "O", does: "Open in editor", ...onFile((file) => openInEditor(file.path, lineIn(file))) },
  ]);
  addShortcuts("The diff", [
    { keys: "B", does: "Choose the base", run: pickBase },
    { keys: "R", does: "Read the work tree again", run: refresh },
  ]);
}
