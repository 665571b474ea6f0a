import { BookOpenText, ChevronDown, ChevronRight, MessageSquare } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { grouped } from "../design/words";
import type { Side, Summary } from "./api";
import type { DiffFile } from "./file";
import type { DiffModel } from "./model";
import type { Note } from "./notes";
import { Rows } from "./rows";
import { NoteStack } from "./slots";
import { chunkNumbers, type Slice } from "./viewport";

interface Props {
  model: DiffModel;
  slice: Slice;
  notes: Note[];
  tools: ComponentChildren;
}

/** The mounted parts of one file, under its header. */
export function Section({ model, slice, notes, tools }: Props) {
  const { file } = slice;
  const { summary } = file;
  const cursor = model.cursor.value;
  return (
    <section class="diff-file" data-file={file.index} aria-label={file.path}>
      <header class={model.current.value === file ? "diff-head current" : "diff-head"}>
        <button
          type="button"
          class="button quiet small icon diff-fold"
          aria-label={`${file.closed ? "Unfold" : "Fold"} ${file.path}`}
          aria-expanded={!file.closed}
          onClick={() => model.fold(file, !file.closed)}
        >
          {file.closed ? <ChevronRight /> : <ChevronDown />}
        </button>
        <h2 class="diff-path" title={file.path}>
          <bdi>
            {summary.oldPath && <span class="soft">{summary.oldPath} → </span>}
            {file.path}
          </bdi>
        </h2>
        {summary.status !== "modified" && <span class={`tag ${STATUS_COLOURS[summary.status]}`}>{summary.status}</span>}
        {summary.generated && <span class="tag">generated</span>}
        {summary.flags && <span class="tag amber">{summary.flags} without a comment</span>}
        <Counts added={summary.added} removed={summary.removed} />
        {file.closed && notes.length > 0 && <NoteCount count={notes.length} />}
        <span class="grow" />
        {summary.markdown && (
          <button
            type="button"
            class="button quiet small icon"
            title="Rendered view"
            aria-label="Rendered view"
            aria-pressed={file.rendered}
            onClick={() => model.toggleRendered(file)}
          >
            <BookOpenText />
          </button>
        )}
        {tools}
      </header>
      {!file.closed && slice.first <= 0 && slice.last >= 0 && <Intro model={model} file={file} notes={notes} />}
      {chunkNumbers(slice).map((chunk) => (
        <Rows key={chunk} file={file} chunk={chunk} notes={notes} cursor={cursor?.file === file ? cursor : undefined} />
      ))}
    </section>
  );
}

const STATUS_COLOURS: Record<Summary["status"], string> = {
  added: "green",
  deleted: "red",
  modified: "",
  renamed: "",
  copied: "",
};

export function Counts({ added, removed }: { added: number; removed: number }) {
  return (
    <span class="diff-counts">
      {added > 0 && <ins>+{grouped(added)}</ins>}
      {removed > 0 && <del>−{grouped(removed)}</del>}
    </span>
  );
}

export function NoteCount({ count }: { count: number }) {
  return (
    <span class="diff-note-count" title="Comments">
      <MessageSquare /> {count}
    </span>
  );
}

/** What comes before a file's rows, or instead of them. */
function Intro({ model, file, notes }: { model: DiffModel; file: DiffFile; notes: Note[] }) {
  const { summary } = file;
  const image = (side: Side, caption: string) => (
    <figure class={side}>
      <figcaption>{caption}</figcaption>
      <img src={model.api.imageURL(file.index, side)} alt={`${file.path}, ${caption.toLowerCase()}`} />
    </figure>
  );
  return (
    <div data-part={0}>
      {summary.notes?.map((note) => (
        <p key={note} class="diff-note">
          {note}
        </p>
      ))}
      {summary.image && (
        <div class="diff-images">
          {summary.status !== "added" && image("old", "Before")}
          {summary.status !== "deleted" && image("new", "After")}
        </div>
      )}
      <NoteStack notes={notes.filter((note) => !note.lines || file.rendered)} />
      {file.rendered && <RenderedMarkdown model={model} file={file} />}
    </div>
  );
}

function RenderedMarkdown({ model, file }: { model: DiffModel; file: DiffFile }) {
  const [result, setResult] = useState<{ html?: string; error?: string }>({});
  useEffect(() => {
    model.api.rendered(file.index).then(setResult, (error: Error) => setResult({ error: error.message }));
  }, [model, file]);
  if (result.html === undefined) {
    return (
      <p class="diff-note" style={{ minHeight: `${file.heightOf(0)}px` }}>
        {result.error ?? "Rendering…"}
      </p>
    );
  }
  return <div class="diff-rendered prose" dangerouslySetInnerHTML={{ __html: result.html }} />;
}
