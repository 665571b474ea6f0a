import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { Row, Side } from "./api";
import { CHUNK_ROWS, type Chunk, type DiffFile } from "./file";
import type { Cursor } from "./model";
import type { Note } from "./notes";
import { NoteStack } from "./slots";

interface Props {
  file: DiffFile;
  chunk: number;
  notes: Note[];
  cursor?: Cursor;
}

/** One chunk of a file's rows, each followed by the notes that end on it. */
export function Rows({ file, chunk, notes, cursor }: Props) {
  const loaded = file.chunks.get(chunk);
  const rows = useMemo(() => loaded && renderChunk(loaded, chunk, notes, cursor), [loaded, notes, cursor]);
  return rows ?? <div class="diff-loading" style={{ height: `${file.heightOf(chunk + 1)}px` }} />;
}

function renderChunk(loaded: Chunk, chunk: number, notes: Note[], cursor?: Cursor) {
  return (
    <div class={loaded.split ? "diff-rows split" : "diff-rows"} data-part={chunk + 1}>
      {loaded.rows.map((row, i) => {
        const index = chunk * CHUNK_ROWS + i;
        const on = notes.filter(({ lines }) => lines && holds(row, lines.side, lines.first, lines.last));
        const ending = on.filter(({ lines }) => lines && row[lines.side] === lines.last);
        const classes = ["diff-row", ...new Set(on.map(({ lines }) => `noted-${lines?.side}`))];
        if (cursor && index >= Math.min(cursor.row, cursor.anchor) && index <= Math.max(cursor.row, cursor.anchor)) {
          classes.push(loaded.split && row[cursor.side] ? `selected-${cursor.side}` : "selected");
        }
        return (
          <Fragment key={index}>
            <div class={classes.join(" ")} data-row={index} dangerouslySetInnerHTML={{ __html: row.html }} />
            {ending.length > 0 && <NoteStack notes={ending} />}
          </Fragment>
        );
      })}
    </div>
  );
}

function holds(row: Row, side: Side, first: number, last: number) {
  const line = row[side];
  return line !== undefined && first <= line && line <= last;
}
