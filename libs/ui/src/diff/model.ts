import { signal } from "@preact/signals";
import type { Lines, Side, Style, Summary, ViewApi } from "./api";
import { CHUNK_ROWS, DiffFile, ROW_HEIGHT } from "./file";

const MAX_CACHED_CHUNKS = 300;
const MAX_WINDOWS = 64;
const MAX_RETRIES = 3;
const RETRY_MS = 100;
/** Rows assumed for a file that the server has not read yet. */
const PENDING_ROWS = 8;

/** A place to scroll to: a row of a file, or else its header. */
export interface Target {
  file: DiffFile;
  row?: number;
  align: "top" | "center" | "nearest";
}

/** The rows from anchor to row are selected. */
export interface Cursor {
  file: DiffFile;
  row: number;
  anchor: number;
  side: Side;
}

/** The files of one view and the rows fetched so far. Files are changed in place, then touch() redraws. */
export class DiffModel {
  files: DiffFile[] = [];
  target?: Target;
  /** The current file's top row, if the reader has scrolled there and left the cursor behind. */
  scrolledToRow?: number;
  readonly changes = signal(0);
  /** Counts the changes to the list itself: its files, their counts and their viewed marks. */
  readonly listChanges = signal(0);
  readonly complete = signal(false);
  readonly cursor = signal<Cursor>();
  /** The file that keys act on: the one last gone to or scrolled to. */
  readonly current = signal<DiffFile>();
  /** The text that a search is looking for. */
  readonly query = signal("");

  private byPath = new Map<string, DiffFile>();
  private readonly asked = new Set<string>();
  private readonly cached = new Map<string, [DiffFile, number]>();
  private listing = 0;
  private failures = 0;

  constructor(
    readonly api: ViewApi,
    public style: Style,
    private readonly onError: (error: unknown) => void,
    private readonly isViewed = (_: DiffFile) => false,
  ) {}

  touch() {
    this.changes.value = this.changes.peek() + 1;
  }

  /** Asks again which files have been viewed. They fold. */
  refreshViewed() {
    for (const file of this.files) {
      if (file.viewed === this.isViewed(file)) continue;
      file.viewed = !file.viewed;
      file.folded = undefined;
    }
    this.listChanges.value = this.listChanges.peek() + 1;
    this.touch();
  }

  find(path: string) {
    return this.byPath.get(path);
  }

  /** Resolves once the files are listed. If the server is still reading them, their counts follow. */
  async load(style = this.style) {
    const listing = ++this.listing;
    const fetchList = async (wait: boolean) => {
      const { files, complete } = await this.api.files(style.ignoreSpace, wait);
      if (listing !== this.listing) return;
      this.setFiles(files, style);
      this.complete.value = complete;
      if (!complete) fetchList(true).catch(this.onError);
    };
    await fetchList(false);
  }

  private setFiles(summaries: Summary[], style: Style) {
    const restyled = style !== this.style;
    this.style = style;
    this.files = summaries.flatMap((summary, index) => {
      if (summary.same) return [];
      const file = this.byPath.get(summary.path) ?? new DiffFile(index, summary);
      file.summary = summary;
      file.stamp++;
      if (restyled) {
        file.chunks.clear();
        file.heights = [];
      }
      if (!file.chunks.size)
        file.rowCount = summary.pending ? PENDING_ROWS : style.split ? summary.splitRows : summary.rows;
      return file;
    });
    this.byPath = new Map(this.files.map((file) => [file.path, file]));
    if (restyled) this.cursor.value = undefined;
    if (!this.find(this.current.peek()?.path ?? "")) this.current.value = this.files[0];
    this.refreshViewed();
  }

  /** Fetches those of the chunks that are missing or outdated, in one request. */
  async fetchChunks(chunks: [DiffFile, number][]) {
    const wanted = chunks
      .map(([file, chunk]) => ({ file, chunk, stamp: file.stamp, key: `${file.index}:${chunk}:${file.stamp}` }))
      .filter(({ file, chunk, stamp, key }) => file.chunks.get(chunk)?.stamp !== stamp && !this.asked.has(key))
      .slice(0, MAX_WINDOWS);
    if (!wanted.length) return;
    for (const { key } of wanted) this.asked.add(key);
    try {
      const windows = wanted.map(({ file, chunk }) => ({
        ...file.window,
        from: chunk * CHUNK_ROWS,
        count: CHUNK_ROWS,
      }));
      const answers = await this.api.rows(this.style, windows);
      wanted.forEach(({ file, chunk, stamp }, i) => {
        const answer = answers[i];
        if (!answer || stamp !== file.stamp) return;
        file.rowCount = answer.total;
        file.chunks.set(chunk, { rows: answer.rows, split: answer.split, stamp });
        this.remember(file, chunk);
      });
      this.failures = 0;
      this.touch();
    } catch (error) {
      // A redraw asks again for whatever is still missing.
      if (++this.failures <= MAX_RETRIES) setTimeout(() => this.touch(), RETRY_MS * 2 ** this.failures);
      else this.onError(error);
    } finally {
      for (const { key } of wanted) this.asked.delete(key);
    }
  }

  /** Fetches about a screenful of rows from the top. */
  fetchFirstScreen() {
    const chunks: [DiffFile, number][] = [];
    let rows = innerHeight / ROW_HEIGHT;
    for (const file of this.files) {
      for (let chunk = 0; chunk < file.partCount - 1 && rows > 0; chunk++) {
        chunks.push([file, chunk]);
        rows -= Math.min(CHUNK_ROWS, file.rowCount - chunk * CHUNK_ROWS);
      }
      if (--rows < 0) break;
    }
    return this.fetchChunks(chunks);
  }

  private remember(file: DiffFile, chunk: number) {
    const key = `${file.index}:${chunk}`;
    this.cached.delete(key);
    this.cached.set(key, [file, chunk]);
    for (const [oldest, [owner, index]] of this.cached) {
      if (this.cached.size <= MAX_CACHED_CHUNKS) break;
      this.cached.delete(oldest);
      owner.chunks.delete(index);
    }
  }

  reveal(file: DiffFile, lines: Lines) {
    if (!file.show(lines)) return;
    const cursor = this.cursor.peek();
    if (cursor) this.cursor.value = { ...cursor, anchor: cursor.row };
    this.touch();
  }

  fold(file: DiffFile, folded: boolean | undefined) {
    file.folded = folded;
    if (file.closed && this.cursor.peek()?.file === file) this.cursor.value = undefined;
    // Its header may be stuck to the top, far below where the file starts.
    this.goTo({ file, align: "nearest" });
  }

  /** Switches a markdown file between its lines and its rendered form. */
  toggleRendered(file: DiffFile) {
    if (!file.summary.markdown) return;
    file.rendered = !file.rendered;
    file.heights = [];
    this.fold(file, false);
  }

  goTo(target: Target) {
    this.target = target;
    this.scrolledToRow = undefined;
    this.current.value = target.file;
    this.touch();
  }

  goToFile(file: DiffFile) {
    this.cursor.value = undefined;
    this.goTo({ file, align: "top" });
  }

  /** Opens a file at a row and puts the cursor there. */
  goToRow(file: DiffFile, row: number, side: Side, align: Target["align"]) {
    if (file.closed) file.folded = false;
    file.rendered = false;
    this.cursor.value = { file, row, anchor: row, side };
    this.goTo({ file, row, align });
  }

  /** Returns the row of a line, which it first brings out of its gap. */
  async rowOf(file: DiffFile, side: Side, line: number) {
    file.show({ side, first: line, last: line });
    const { row, total } = await this.api.rowOf(this.style, file.window, side, line);
    file.rowCount = total;
    return row;
  }

  async goToLine(file: DiffFile, side: Side, line: number) {
    this.goToRow(file, await this.rowOf(file, side, line), side, "center");
  }
}
