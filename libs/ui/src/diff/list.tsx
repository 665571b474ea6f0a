// The diff viewer: one continuous, virtualised list of files. A host page supplies a DiffModel, and may add
// notes, buttons for each file's header and a handler for lines picked in the gutter.
import type { ComponentChildren, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { DiffFile } from "./file";
import type { DiffModel } from "./model";
import type { Note, NotesByPath } from "./notes";
import { usePanning } from "./panning";
import { rowPointerHandlers } from "./pointer";
import { Section } from "./section";
import { type Passage, rangeIn, rangesOf } from "./text";
import { Viewport } from "./viewport";

/** Unchanged lines shown around a note that is far from any change. */
const NOTE_CONTEXT = 2;
const NO_NOTES: Note[] = [];

interface Props {
  model: DiffModel;
  wrap: boolean;
  notes?: NotesByPath;
  tools?: (file: DiffFile) => ComponentChildren;
  onPick?: (passage: Passage) => void;
  viewportRef?: RefObject<Viewport | null>;
}

export function DiffList({ model, wrap, notes, tools, onPick, viewportRef }: Props) {
  const scroller = useRef<HTMLElement>(null);
  const spacer = useRef<HTMLDivElement>(null);
  const pane = useRef<HTMLDivElement>(null);
  const [viewport, setViewport] = useState<Viewport>();
  const panBar = usePanning(pane, wrap);
  const handlers = useMemo(() => rowPointerHandlers(model, onPick), [model, onPick]);
  const query = model.query.value;
  void model.changes.value;

  useLayoutEffect(() => {
    if (!scroller.current || !spacer.current || !pane.current) return;
    const created = new Viewport(model, scroller.current, spacer.current, pane.current);
    const observer = new ResizeObserver(() => requestAnimationFrame(() => created.update()));
    observer.observe(scroller.current);
    observer.observe(pane.current);
    setViewport(created);
    if (viewportRef) viewportRef.current = created;
    if (document.activeElement === document.body) scroller.current.focus({ preventScroll: true });
    return () => observer.disconnect();
  }, [model]);

  useLayoutEffect(() => {
    for (const [path, inFile] of notes ?? []) {
      const file = model.find(path);
      for (const { lines } of inFile) {
        if (file && lines)
          model.reveal(file, { ...lines, first: lines.first - NOTE_CONTEXT, last: lines.last + NOTE_CONTEXT });
      }
    }
  }, [model, notes]);

  const slices = viewport?.slices.value ?? [];
  useLayoutEffect(() => {
    viewport?.update();
    const root = pane.current;
    if (!root || !CSS.highlights) return;
    const tokens = slices.flatMap(({ file }) =>
      (notes?.get(file.path) ?? []).flatMap(({ lines, chars }) => {
        const code =
          lines &&
          chars &&
          root.querySelector(`[data-file="${file.index}"] [data-${lines.side}="${lines.first}"] code`);
        return code ? rangeIn(code, ...chars) : [];
      }),
    );
    for (const [name, ranges] of Object.entries({ "diff-token": tokens, "diff-match": rangesOf(query, root) })) {
      if (ranges.length) CSS.highlights.set(name, new Highlight(...ranges));
      else CSS.highlights.delete(name);
    }
  });

  // The browser would glide there, through rows that nobody wants fetched.
  const toEitherEnd = (event: KeyboardEvent) => {
    const file = event.key === "Home" ? model.files[0] : event.key === "End" ? model.files.at(-1) : undefined;
    if (!file || event.target !== event.currentTarget) return;
    event.preventDefault();
    model.goToFile(file);
    if (event.key === "End" && file.partCount > 1) model.goTo({ file, row: file.rowCount - 1, align: "nearest" });
  };

  return (
    <div class={wrap ? "diff" : "diff nowrap"}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must take the keyboard */}
      <section ref={scroller} class="diff-scroller" tabIndex={0} aria-label="Changes" onKeyDown={toEitherEnd}>
        <div ref={spacer} class="diff-spacer">
          <div ref={pane} class={onPick ? "diff-pane pickable" : "diff-pane"} {...handlers}>
            {slices.map((slice) => (
              <Section
                key={slice.file.index}
                model={model}
                slice={{ ...slice }}
                notes={notes?.get(slice.file.path) ?? NO_NOTES}
                tools={tools?.(slice.file)}
              />
            ))}
          </div>
        </div>
      </section>
      {panBar}
    </div>
  );
}
