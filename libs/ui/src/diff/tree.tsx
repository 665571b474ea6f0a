import { Check, ChevronDown, ChevronRight } from "lucide-preact";
import type { ComponentChildren, RefObject } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { DiffFile } from "./file";
import type { DiffModel } from "./model";
import type { NotesByPath } from "./notes";
import { Counts, NoteCount } from "./section";

const ROW_HEIGHT = matchMedia("(pointer: coarse)").matches ? 38 : 26;
const SPARE_ROWS = 5;

interface Branch {
  name: string;
  depth: number;
  path: string;
  file?: DiffFile;
}

/** Lists files, which are in tree order, under their folders. A folder with one subfolder shares its row. */
function flatten(files: DiffFile[], closed: Set<string>, prefix = "", depth = 0, rows: Branch[] = []) {
  for (let i = 0, file = files[0]; file; file = files[i]) {
    const slash = file.path.indexOf("/", prefix.length + 1);
    if (slash < 0) {
      rows.push({ name: file.path.slice(prefix.length), depth, path: file.path, file });
      i++;
      continue;
    }
    let path = file.path.slice(0, slash + 1);
    const first = i;
    while (files[i]?.path.startsWith(path)) i++;
    for (let next = file.path.indexOf("/", path.length); next > 0; next = file.path.indexOf("/", path.length)) {
      if (!files[i - 1]?.path.startsWith(file.path.slice(0, next + 1))) break;
      path = file.path.slice(0, next + 1);
    }
    rows.push({ name: path.slice(prefix.length, -1), depth, path });
    if (!closed.has(path)) flatten(files.slice(first, i), closed, path, depth + 1, rows);
  }
  return rows;
}

interface Props {
  model: DiffModel;
  notes?: NotesByPath;
  /** More to say of a file, after its name. */
  badge?: (file: DiffFile) => ComponentChildren;
  onOpen?: () => void;
  filterRef?: RefObject<HTMLInputElement | null>;
}

export function FileTree({ model, notes, badge, onOpen, filterRef }: Props) {
  const [filter, setFilter] = useState("");
  const [closed, setClosed] = useState(new Set<string>());
  const [topRow, setTopRow] = useState(0);
  const scroller = useRef<HTMLDivElement>(null);
  const current = model.current.value;
  void model.listChanges.value;

  const rows = useMemo(() => {
    const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
    const matching = model.files.filter((file) => words.every((word) => file.path.toLowerCase().includes(word)));
    return flatten(matching, words.length ? new Set() : closed);
  }, [model.files, filter, closed]);

  useEffect(() => {
    const element = scroller.current;
    const top = rows.findIndex((row) => row.file === current) * ROW_HEIGHT;
    if (!element || top < 0) return;
    element.scrollTop = Math.min(
      Math.max(element.scrollTop, top + 2 * ROW_HEIGHT - element.clientHeight),
      top - ROW_HEIGHT,
    );
  }, [current]);

  const open = (file: DiffFile) => {
    model.goToFile(file);
    onOpen?.();
  };
  const toggle = (path: string) => {
    const next = new Set(closed);
    if (!next.delete(path)) next.add(path);
    setClosed(next);
  };
  const onFilterKey = (event: KeyboardEvent) => {
    const first = rows.find((row) => row.file)?.file;
    if (event.key === "Enter" && first) open(first);
    else if (event.key === "Escape") setFilter("");
    else return;
    (event.currentTarget as HTMLElement).blur();
  };

  const first = Math.max(Math.min(topRow, rows.length - 1) - SPARE_ROWS, 0);
  const mounted = rows.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <nav class="diff-tree" aria-label="Changed files">
      <input
        ref={filterRef}
        class="field"
        type="search"
        placeholder="Filter files"
        aria-label="Filter files"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
        onKeyDown={onFilterKey}
      />
      <div
        ref={scroller}
        class="diff-tree-rows"
        onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT))}
      >
        {filter && !rows.length && <p class="soft">No file matches.</p>}
        <div style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {mounted.map(({ name, depth, path, file }) => (
            <button
              key={path}
              type="button"
              class={`diff-branch ${file?.summary.status ?? "folder"}${file?.viewed ? " viewed" : ""}`}
              style={{ height: `${ROW_HEIGHT}px`, "--depth": depth }}
              title={file ? `${path} (${file.summary.status})` : path}
              aria-current={file && file === current}
              aria-expanded={file ? undefined : !closed.has(path)}
              onClick={() => (file ? open(file) : toggle(path))}
            >
              {!file && (closed.has(path) ? <ChevronRight /> : <ChevronDown />)}
              {file &&
                (file.viewed ? (
                  <Check aria-label="Viewed" />
                ) : (
                  <i aria-hidden="true">{file.summary.status.charAt(0).toUpperCase()}</i>
                ))}
              <span class="grow">{name}</span>
              {file && badge?.(file)}
              {file && notes?.has(path) && <NoteCount count={notes.get(path)?.length ?? 0} />}
              {file && <Counts added={file.summary.added} removed={file.summary.removed} />}
            </button>
          ))}
        </div>
      </div>
    </nav>
  );
}
