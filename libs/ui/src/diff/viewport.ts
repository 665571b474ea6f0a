import { signal } from "@preact/signals";
import type { Side } from "./api";
import { CHUNK_ROWS, type DiffFile, ROW_HEIGHT } from "./file";
import { Geometry, HEAD, HEAD_HEIGHT, type Item } from "./geometry";
import type { DiffModel, Target } from "./model";
import { Scroller } from "./scroller";

/** Pixels beyond the screen that are mounted, and that are fetched. */
const MOUNT_MARGIN = 300;
const FETCH_MARGIN = 2000;
/** Room under the last file, so that a comment on its last line is not at the very edge. */
const TAIL = 160;

/** The parts first to last of a file. Its header is always mounted. */
export interface Slice {
  file: DiffFile;
  first: number;
  last: number;
}

/** Decides which parts of the list are in the page, and keeps the reader's place as their heights become known. */
export class Viewport {
  readonly slices = signal<Slice[]>([]);
  private geometry = new Geometry([]);
  private laidOut = -1;
  private readonly scroller: Scroller;

  constructor(
    private readonly model: DiffModel,
    element: HTMLElement,
    spacer: HTMLElement,
    private readonly pane: HTMLElement,
  ) {
    this.scroller = new Scroller(element, spacer, (byReader) => {
      if (byReader) model.target = undefined;
      this.update();
      if (byReader) this.followReader();
    });
  }

  /** Runs after every render, scroll and resize. */
  update() {
    if (this.scroller.isBehind) return; // or the reader's move would be undone
    this.layOut();
    if (!this.geometry.files.length) {
      if (this.slices.peek().length) this.slices.value = [];
      return;
    }
    this.placePane();
    if (this.model.target) this.approach(this.model.target);
    const slices = this.slicesWithin(this.scroller.top > 0 ? MOUNT_MARGIN : 0); // the first task is long enough
    if (describe(slices) !== describe(this.slices.peek())) this.slices.value = slices;
    this.placePane();
    // What is on screen goes first and alone, so that a jump does not wait for its surroundings.
    const onScreen = chunksOf(this.slicesWithin(0));
    const ready = onScreen.every(([file, chunk]) => file.chunks.get(chunk)?.stamp === file.stamp);
    void this.model.fetchChunks(ready ? chunksOf(this.slicesWithin(FETCH_MARGIN)) : onScreen);
  }

  /** The first line on screen, or its file alone if that shows no line. */
  position(): { path: string; side?: Side; line?: number } | undefined {
    const edge = this.scroller.element.getBoundingClientRect().top + HEAD_HEIGHT;
    const file = this.geometry.files[this.geometry.itemAt(this.scroller.top + HEAD_HEIGHT).at];
    if (!file || this.scroller.top < HEAD_HEIGHT) return undefined;
    for (const element of this.pane.querySelectorAll<HTMLElement>(`[data-file="${file.index}"] [data-row]`)) {
      const row = file.row(Number(element.dataset.row));
      if ((row?.new || row?.old) && element.getBoundingClientRect().bottom > edge) {
        return { path: file.path, side: row.new ? "new" : "old", line: row.new ?? row.old };
      }
    }
    return { path: file.path };
  }

  /** Keys act on the cursor while that is near, and otherwise on what has been scrolled to. */
  private followReader() {
    const cursor = this.model.cursor.peek();
    if (cursor && this.rowElement(cursor.file, cursor.row)) {
      this.model.current.value = cursor.file;
      this.model.scrolledToRow = undefined;
      return;
    }
    const y = this.scroller.top + HEAD_HEIGHT;
    const item = this.geometry.itemAt(y);
    const file = this.geometry.files[item.at];
    const share = item.part > 0 && file ? (y - this.geometry.topOf(item)) / file.heightOf(item.part) : 0;
    this.model.current.value = file;
    this.model.scrolledToRow = Math.min(
      Math.floor((Math.max(item.part - 1, 0) + share) * CHUNK_ROWS),
      (file?.rowCount ?? 1) - 1,
    );
  }

  private rowElement(file: DiffFile, row: number) {
    return this.pane.querySelector(`[data-file="${file.index}"] [data-row="${row}"]`);
  }

  private layOut() {
    const measured = this.measure();
    let top = this.scroller.top;
    if (measured || this.laidOut !== this.model.changes.peek()) {
      this.laidOut = this.model.changes.peek();
      const before = this.geometry;
      const anchor = before.itemAt(top);
      const file = before.files[anchor.at];
      this.geometry = new Geometry(this.model.files);
      if (file && this.model.files.includes(file)) {
        const part = Math.min(anchor.part, file.partCount - 1);
        top = this.topOf(file, part) + (part === anchor.part ? top - before.topOf(anchor) : 0);
      }
    }
    this.scroller.resize(this.geometry.height + TAIL, top);
  }

  private measure() {
    let changed = false;
    for (const { file } of this.slices.peek()) {
      for (const element of this.pane.querySelectorAll<HTMLElement>(`[data-file="${file.index}"] > [data-part]`)) {
        const part = Number(element.dataset.part);
        const { height } = element.getBoundingClientRect();
        if (Math.abs(height - file.heightOf(part)) < 0.5) continue;
        file.heights[part] = height;
        changed = true;
      }
    }
    return changed;
  }

  private topOf(file: DiffFile, part: number) {
    return this.geometry.topOf({ at: this.geometry.files.indexOf(file), part });
  }

  private placePane() {
    const first = this.slices.peek()[0];
    if (!first) return;
    const top = first.first === HEAD ? this.topOf(first.file, HEAD) : this.topOf(first.file, first.first) - HEAD_HEIGHT;
    this.pane.style.top = `${top - this.scroller.shift}px`;
  }

  /** Goes to where the target should be, and once its row is there, to where it is. */
  private approach({ file, row, align }: Target) {
    const { element, top } = this.scroller;
    let start = this.topOf(file, HEAD) + HEAD_HEIGHT;
    let height = 0;
    let arrived = true;
    if (row !== undefined) {
      const chunk = Math.floor(row / CHUNK_ROWS);
      const box = this.rowElement(file, row)?.getBoundingClientRect();
      arrived = row >= file.rowCount || (Boolean(box) && file.chunks.get(chunk)?.stamp === file.stamp);
      start = box
        ? top + box.top - element.getBoundingClientRect().top
        : this.topOf(file, chunk + 1) + (row % CHUNK_ROWS) * ROW_HEIGHT;
      height = box?.height ?? ROW_HEIGHT;
    }
    const atTop = start - HEAD_HEIGHT;
    const atBottom = start + height + 2 * ROW_HEIGHT - element.clientHeight;
    const nearest = Math.min(Math.max(top, atBottom), atTop);
    this.scroller.jump({ top: atTop, center: start - element.clientHeight / 3, nearest }[align]);
    if (arrived) this.model.target = undefined;
  }

  private slicesWithin(margin: number): Slice[] {
    const { top, element } = this.scroller;
    const from: Item = this.geometry.itemAt(top - margin);
    const to: Item = this.geometry.itemAt(top + element.clientHeight + margin);
    return this.geometry.files.slice(from.at, to.at + 1).map((file, i) => ({
      file,
      first: i === 0 ? from.part : HEAD,
      last: from.at + i === to.at ? to.part : file.partCount - 1,
    }));
  }
}

/** The numbers of a slice's chunks. */
export function chunkNumbers({ file, first, last }: Slice) {
  const from = Math.max(first, 1);
  return Array.from({ length: Math.min(last, file.partCount - 1) - from + 1 }, (_, i) => from + i - 1);
}

function chunksOf(slices: Slice[]) {
  return slices.flatMap((slice) => chunkNumbers(slice).map((chunk): [DiffFile, number] => [slice.file, chunk]));
}

function describe(slices: Slice[]) {
  return slices.map(({ file, first, last }) => `${file.index}:${first}:${last}`).join();
}
