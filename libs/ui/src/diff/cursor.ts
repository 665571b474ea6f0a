// Moving through a diff by keyboard.
import type { Lines, Row, Side } from "./api";
import type { DiffFile } from "./file";
import type { Cursor, DiffModel } from "./model";

function neighbour(model: DiffModel, file: DiffFile, step: number, wanted: (file: DiffFile) => boolean) {
  for (let at = model.files.indexOf(file) + step; at >= 0 && at < model.files.length; at += step) {
    const other = model.files[at];
    if (other && wanted(other)) return other;
  }
}

/** The cursor, unless the reader has scrolled away from it. */
export const liveCursor = (model: DiffModel) => (model.scrolledToRow === undefined ? model.cursor.value : undefined);

const showsRows = (file: DiffFile) => file.partCount > 1;

/** Moves a row down or up, into the next file at the end of one. With extend, it selects the rows passed. */
export function moveRow(model: DiffModel, step: 1 | -1, extend = false) {
  const cursor = liveCursor(model);
  const file = cursor?.file ?? model.current.value;
  if (!file) return;
  const side = cursor?.side ?? "new";
  const row = cursor ? cursor.row + step : (model.scrolledToRow ?? 0);
  if (showsRows(file) && row >= 0 && row < file.rowCount) {
    model.goToRow(file, row, side, "nearest");
    if (extend && cursor) model.cursor.value = { ...cursor, row };
    return;
  }
  const next = extend ? undefined : neighbour(model, file, step, showsRows);
  if (next) model.goToRow(next, step > 0 ? 0 : next.rowCount - 1, side, "nearest");
}

/** Moves to the next or previous change, passing over folded files. */
export async function moveChange(model: DiffModel, step: 1 | -1) {
  const cursor = liveCursor(model);
  let from = cursor?.row ?? (model.scrolledToRow ?? 0) - 1;
  for (let file = cursor?.file ?? model.current.value; file; file = neighbour(model, file, step, showsRows)) {
    const { changes, total } = await model.api.changeRows(model.style, file.window);
    file.rowCount = total;
    const row = step > 0 ? changes.find((row) => row > from) : changes.findLast((row) => row < from);
    if (row !== undefined && showsRows(file)) return model.goToRow(file, row, cursor?.side ?? "new", "center");
    from = -step * Infinity;
  }
}

export function moveFile(model: DiffModel, step: 1 | -1, wanted: (file: DiffFile) => boolean = () => true) {
  const next = model.current.value && neighbour(model, model.current.value, step, wanted);
  if (next) model.goToFile(next);
}

export function chooseSide(model: DiffModel, side: Side) {
  if (model.cursor.value) model.cursor.value = { ...model.cursor.value, side };
}

/** Shows the lines of the gap under the cursor, or else some more around the cursor. */
export function expandAtCursor(model: DiffModel) {
  const cursor = model.cursor.value;
  if (!cursor) return;
  const { file, row } = cursor;
  const gaps = [...document.querySelectorAll<HTMLElement>(`[data-file="${file.index}"] [data-row]:has([data-reveal])`)];
  const distance = (gap: HTMLElement) => Math.abs(Number(gap.dataset.row) - row);
  const nearest = gaps.toSorted((a, b) => distance(a) - distance(b))[0];
  const buttons = [...(nearest?.querySelectorAll<HTMLElement>("[data-reveal]") ?? [])];
  // A gap's buttons are: down from its top, up from its bottom, all. Short gaps have only the last.
  (Number(nearest?.dataset.row) < row ? (buttons.at(-2) ?? buttons[0]) : buttons[0])?.click();
}

/** The lines that the selected rows stand for. Rows of both sides count as the new side's. */
export function selectedLines({ file, row, anchor, side }: Cursor, split: boolean): Lines | undefined {
  const rows: Row[] = [];
  for (let i = Math.min(row, anchor); i <= Math.max(row, anchor); i++) rows.push(file.row(i) ?? { html: "" });
  const onlyRemovals = rows.some((r) => r.old && !r.new) && !rows.some((r) => r.new && !r.old);
  const preferred = split ? side : onlyRemovals ? "old" : "new";
  for (const candidate of [preferred, "new", "old"] as const) {
    const first = rows.find((r) => r[candidate])?.[candidate];
    const last = rows.findLast((r) => r[candidate])?.[candidate];
    if (first && last) return { side: candidate, first, last };
  }
}
