import type { DiffFile } from "./file";

/** A file's header and the margin above it, as diff.css sets them. */
export const HEAD_HEIGHT = 52;
/** The part number of a header. */
export const HEAD = -1;

export interface Item {
  /** An index into the files. */
  at: number;
  part: number;
}

/** Where every header and part of a list of files lies, by measured or else estimated heights. */
export class Geometry {
  private readonly tops: Float64Array;
  private readonly heads: Uint32Array;

  constructor(readonly files: DiffFile[]) {
    this.heads = new Uint32Array(files.length);
    this.tops = new Float64Array(files.reduce((count, file) => count + 1 + file.partCount, 1));
    let item = 0;
    let top = 0;
    files.forEach((file, at) => {
      this.heads[at] = item;
      for (let part = HEAD, parts = file.partCount; part < parts; part++) {
        top += part === HEAD ? HEAD_HEIGHT : file.heightOf(part);
        this.tops[++item] = top;
      }
    });
  }

  get height() {
    return this.tops.at(-1) ?? 0;
  }

  topOf({ at, part }: Item) {
    return this.tops[(this.heads[at] ?? 0) + 1 + part] ?? 0;
  }

  itemAt(y: number): Item {
    const item = Math.min(lastAtMost(this.tops, y), this.tops.length - 2);
    const at = lastAtMost(this.heads, item);
    return { at, part: item - (this.heads[at] ?? 0) - 1 };
  }
}

function lastAtMost(sorted: ArrayLike<number>, value: number) {
  let low = 0;
  for (let high = sorted.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if ((sorted[middle] ?? 0) <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}
