import type { Lines, Row, RowWindow, Summary } from "./api";

/** Rows are fetched, measured and mounted this many at a time. */
export const CHUNK_ROWS = 24;
export const ROW_HEIGHT = 20;
const NOTE_HEIGHT = 36;

export interface Chunk {
  rows: Row[];
  split: boolean;
  /** The file's stamp when the rows were asked for. Outdated rows stay up until new ones arrive. */
  stamp: number;
}

/** One file of a diff, with what the reader has done to it. Its parts are its intro, then its chunks. */
export class DiffFile {
  rowCount = 0;
  reveal: Lines[] = [];
  whole = false;
  rendered = false;
  /** The reader's own choice, if there is one. */
  folded?: boolean;
  viewed = false;
  stamp = 0;
  readonly chunks = new Map<number, Chunk>();
  /** Measured heights, by part. */
  heights: number[] = [];

  constructor(
    readonly index: number,
    public summary: Summary,
  ) {}

  get path() {
    return this.summary.path;
  }

  get closed() {
    return this.folded ?? (this.viewed || Boolean(this.summary.generated));
  }

  get partCount() {
    if (this.closed) return 0;
    return this.rendered ? 1 : 1 + Math.ceil(this.rowCount / CHUNK_ROWS);
  }

  get window(): RowWindow {
    return { file: this.index, reveal: this.reveal, whole: this.whole };
  }

  heightOf(part: number) {
    if (part === 0) return this.heights[0] ?? (this.summary.notes?.length ?? 0) * NOTE_HEIGHT;
    return this.heights[part] ?? Math.min(CHUNK_ROWS, this.rowCount - (part - 1) * CHUNK_ROWS) * ROW_HEIGHT;
  }

  row(index: number) {
    return this.chunks.get(Math.floor(index / CHUNK_ROWS))?.rows[index % CHUNK_ROWS];
  }

  /** Shows unchanged lines, and reports whether they had not been asked for before. */
  show(lines: Lines) {
    const covers = (other: Lines) =>
      other.side === lines.side && other.first <= lines.first && other.last >= lines.last;
    if (this.reveal.some(covers)) return false;
    this.reveal = [...this.reveal, lines];
    this.stamp++;
    return true;
  }
}
