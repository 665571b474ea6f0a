// What the pointer does to rows: picking lines in the gutter, and opening gaps and clipped lines.
import type { Side } from "./api";
import { selectedLines } from "./cursor";
import type { DiffModel } from "./model";
import { fileOf, type Passage } from "./text";

export function rowPointerHandlers(model: DiffModel, onPick?: (passage: Passage) => void) {
  const pointAt = (target: EventTarget | null) => {
    const cell = (target as Element | null)?.closest<HTMLElement>(".diff-cell[data-side]");
    const file = cell && fileOf(model, cell);
    if (!file) return undefined;
    return {
      file,
      row: Number(cell.parentElement?.dataset.row),
      side: cell.dataset.side as Side,
      inGutter: cell === target,
    };
  };

  const pick = () => {
    const cursor = model.cursor.value;
    const lines = cursor && selectedLines(cursor, model.style.split);
    if (lines) onPick?.({ file: cursor.file, lines });
  };

  const drag = (event: PointerEvent) => {
    const point = pointAt(document.elementFromPoint(event.clientX, event.clientY));
    const cursor = model.cursor.value;
    if (point && point.file === cursor?.file && point.row !== cursor.row)
      model.cursor.value = { ...cursor, row: point.row };
  };

  return {
    onPointerDown(event: PointerEvent) {
      const point = pointAt(event.target);
      if (!point || event.button !== 0) return;
      const { file, row, side } = point;
      const cursor = model.cursor.value;
      // Text is then selected in this column only.
      (event.currentTarget as HTMLElement).dataset.selecting = side;
      model.cursor.value =
        event.shiftKey && cursor?.file === file ? { ...cursor, row } : { file, row, anchor: row, side };
      model.current.value = file;
      model.scrolledToRow = undefined;
      if (!point.inGutter) return;
      event.preventDefault();
      const gesture = new AbortController();
      const { signal } = gesture;
      addEventListener("pointermove", drag, { signal });
      addEventListener("pointerup", pick, { signal });
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => gesture.abort(), { signal });
    },

    onClick(event: MouseEvent) {
      const button = (event.target as Element).closest<HTMLElement>("[data-reveal], [data-whole]");
      const file = button && fileOf(model, button);
      if (!file) return;
      const [first, last] = button.dataset.reveal?.split("-").map(Number) ?? [];
      if (first && last) return model.reveal(file, { side: "new", first, last });
      file.whole = true;
      file.stamp++;
      model.touch();
    },
  };
}
