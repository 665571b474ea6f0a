// The list of a review's documents, beside the text. This is loaded only where there are several.
import { computed, effect, signal } from "@preact/signals";
import { ChevronDown, ChevronRight, Files, FileText, MessageSquare } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { comments, isBlank } from "../comments/store";
import { addShortcuts } from "../design/keys";
import { byId, mount } from "../design/mount";
import { counted, grouped } from "../design/words";
import { visitDocument } from "../document/links";
import { changedPaths } from "../document/seen";
import { inFolder, list, noun, view } from "../document/view";
import {
  isSettled,
  openFolders,
  query,
  type Row,
  rows,
  setOpen,
  showMore,
  topListing,
  watchListings,
} from "./listings";

const isMessages = noun === "message";
const ROW = isMessages ? 64 : matchMedia("(pointer: coarse)").matches ? 40 : 28;
const SPARE_ROWS = 8;
const things = isMessages ? "Messages" : "Files";
const panel = byId("files");
const cursor = signal(0);
const firstRow = signal(0);

const foldersAbove = (path: string) =>
  [...(inFolder(path) ?? "").matchAll(/\//g)].map((slash) => slash.input.slice(0, slash.index + 1));

/** The open comments on each document, by its path, and under each folder. */
const counts = computed(() => {
  const counts = new Map<string, number>();
  for (const comment of comments.value) {
    if (comment.resolved || isBlank(comment)) continue;
    const path = comment.path ?? "";
    for (const key of [path, ...foldersAbove(path)]) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return counts;
});

const isOver = () => getComputedStyle(panel).position === "fixed";
const toggleList = () => void document.body.classList.toggle("files-toggled");
const isDocument = (row: Row) => row.entry !== undefined && !row.entry.folder;
const isShown = (row: Row) => isDocument(row) && (row.entry?.path ?? "") === view.value.path;

function choose({ entry, more }: Row): void {
  if (more) showMore(more.request);
  else if (entry?.folder) setOpen([entry.folder], !openFolders.value.has(entry.folder));
  else {
    if (isOver()) document.body.classList.remove("files-toggled");
    visitDocument(entry?.path ?? "");
  }
}

function step(direction: 1 | -1): void {
  const documents = rows.value.filter(isDocument);
  const next = documents[documents.findIndex(isShown) + direction];
  if (next) choose(next);
}

function focusList(): void {
  if (!panel.checkVisibility()) toggleList();
  panel.querySelector<HTMLElement>("input, [role=tree]")?.focus();
}

let chooseWhenSettled = false;

function onKeyDown(event: KeyboardEvent): void {
  const all = rows.value;
  const row = all[cursor.value];
  const folder = row?.entry?.folder;
  const inField = event.target instanceof HTMLInputElement;
  const page = Math.floor(panel.clientHeight / ROW) - 3;
  const by = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page }[event.key];
  const moveTo = (index: number) => {
    cursor.value = Math.max(0, Math.min(index, all.length - 1));
  };
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (by) moveTo(cursor.value + by);
  else if (event.key === "Enter" && !isSettled.value) chooseWhenSettled = true;
  else if (row && (event.key === "Enter" || (event.key === " " && !inField))) choose(row);
  else if (event.key === "Escape" && query.value) query.value = "";
  else if (event.key === "Escape") {
    if (isOver()) document.body.classList.remove("files-toggled");
    (event.target as HTMLElement).blur();
  } else if (inField && query.value) return;
  else if (event.key === "Home" || event.key === "End") moveTo(event.key === "Home" ? 0 : all.length);
  else if (event.key === "ArrowRight" && folder) setOpen([folder], true);
  else if (event.key === "ArrowLeft" && folder && openFolders.value.has(folder)) setOpen([folder], false);
  else if (event.key === "ArrowLeft" && row?.depth) {
    moveTo(all.findLastIndex((each, i) => i < cursor.value && each.depth < row.depth));
  } else return;
  event.preventDefault();
}

function Panel() {
  const tree = useRef<HTMLDivElement>(null);
  const all = rows.value;
  const at = cursor.value;
  const shown = all.findIndex(isShown);
  useLayoutEffect(() => {
    if (shown >= 0 && !query.peek()) cursor.value = shown;
  }, [shown >= 0 && view.value.path]);
  useLayoutEffect(() => {
    const element = tree.current;
    if (element?.clientHeight)
      element.scrollTop = Math.min(Math.max(element.scrollTop, (at + 1) * ROW - element.clientHeight), at * ROW);
  }, [at]);

  const first = Math.max(0, Math.min(firstRow.value, all.length - 1) - SPARE_ROWS);
  const mounted = all.slice(first, first + Math.ceil(screen.height / ROW) + 2 * SPARE_ROWS);
  const active = at >= first && at < first + mounted.length ? `file-row-${at}` : undefined;
  return (
    <>
      {(list?.folder || (list?.entries?.length ?? 0) > 8) && (
        <input
          class="field"
          type="search"
          placeholder={`Find a ${isMessages ? "message" : "file"}`}
          aria-label={`Find a ${isMessages ? "message" : "file"}`}
          aria-controls="file-rows"
          aria-activedescendant={active}
          value={query.value}
          onInput={(event) => {
            query.value = event.currentTarget.value;
            cursor.value = 0;
          }}
          onKeyDown={onKeyDown}
        />
      )}
      <div
        ref={tree}
        id="file-rows"
        class={isMessages ? "messages" : undefined}
        role="tree"
        tabIndex={0}
        aria-label={things}
        aria-activedescendant={active}
        onKeyDown={onKeyDown}
        onScroll={(event) => {
          firstRow.value = Math.floor(event.currentTarget.scrollTop / ROW);
        }}
      >
        <div role="none" style={{ height: `${all.length * ROW}px`, paddingTop: `${first * ROW}px` }}>
          {mounted.map((row, i) => (
            <Line key={row.key} row={row} index={first + i} />
          ))}
        </div>
      </div>
      <p class="soft" role="status">
        {status()}
      </p>
    </>
  );
}

function status(): string {
  const { total, documents = 0, reading, truncated } = topListing.value ?? {};
  if (!list?.folder) return rows.value.length === 0 ? "Nothing matches." : "";
  if (total === undefined || (reading && documents === 0)) return "Reading the folder…";
  if (documents === 0) return "This folder holds no documents.";
  const all = `${truncated ? "the first " : ""}${counted(documents, "file")}${reading ? " so far" : ""}`;
  if (!query.value.trim()) return truncated ? `Showing ${all}. Annotate a subfolder for the rest.` : all;
  return `${total === 0 ? "None" : grouped(total)} of ${all}`;
}

function Line({ row, index }: { row: Row; index: number }) {
  const { name, path = "", folder, detail, time } = row.entry ?? {};
  const isOpen = folder ? openFolders.value.has(folder) : undefined;
  const count = row.entry ? counts.value.get(folder ?? path) : 0;
  const Icon = folder ? (isOpen ? ChevronDown : ChevronRight) : isMessages ? MessageSquare : FileText;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree has the focus and the keys.
    <div
      id={`file-row-${index}`}
      class={index === cursor.value ? "file-row cursor" : "file-row"}
      style={{ height: `${ROW}px`, "--depth": row.depth }}
      role="treeitem"
      aria-level={row.depth + 1}
      aria-expanded={isOpen}
      aria-selected={isShown(row)}
      title={isMessages ? undefined : (folder ?? path)}
      onClick={() => {
        cursor.value = index;
        choose(row);
      }}
    >
      {row.entry && <Icon />}
      <span class="grow">
        {row.more ? <span class="soft">Show more ({grouped(row.more.count)} left)</span> : name}{" "}
        {time && <time class="soft">{new Date(time).toLocaleTimeString([], { timeStyle: "short" })} </time>}
        {detail && <span class="soft file-detail">{detail}</span>}
      </span>
      {isDocument(row) && changedPaths.value.includes(path) && <span class="tag accent">changed</span>}
      {!!count && (
        <span class="tag amber" title={counted(count, "comment")}>
          {count}
          <span class="visually-hidden">{count === 1 ? " comment" : " comments"}</span>
        </span>
      )}
    </div>
  );
}

export function showList(): void {
  if (list?.folder) {
    watchListings();
    effect(() => {
      const above = foldersAbove(view.value.path);
      if (above.some((folder) => !openFolders.peek().has(folder))) setOpen(above, true);
    });
    effect(() => {
      const [first] = rows.value;
      if (!isSettled.value || !chooseWhenSettled) return;
      chooseWhenSettled = false;
      if (first) choose(first);
    });
  }
  panel.replaceChildren();
  mount("files", <Panel />);
  mount(
    "bar-start",
    <button type="button" class="button quiet icon" aria-label={things} title={things} onClick={toggleList}>
      <Files />
    </button>,
  );
  const thing = isMessages ? "message" : "file";
  addShortcuts(things, [
    { keys: "t", does: `Go to a ${thing}`, run: focusList },
    { keys: "J", does: `Next ${thing}`, run: () => step(1) },
    { keys: "K", does: `Previous ${thing}`, run: () => step(-1) },
    { keys: "Mod+Shift+B", does: "Show or hide the list", run: toggleList },
  ]);
  if (list?.folder && !view.value.path && matchMedia("(pointer: fine)").matches) focusList();
}
