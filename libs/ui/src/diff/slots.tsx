// Shows notes in the list without building more of them than a frame has time for.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Note } from "./notes";

/** How many notes one place shows until the reader asks for more, and how many more a click shows. */
const SHOWN = 2;
const MORE = 20;
const BUILT_PER_FRAME = 1;
const ESTIMATED_HEIGHT = 110;

// These outlive the slots, which come and go as the list scrolls.
const heights = new Map<string, number>();
const opened = new Set<string>();

const waiting = new Set<() => void>();
let scheduled = false;

function buildSome() {
  for (const build of [...waiting].slice(0, BUILT_PER_FRAME)) {
    waiting.delete(build);
    build();
  }
  scheduled = waiting.size > 0;
  if (scheduled) requestAnimationFrame(buildSome);
}

function queue(build: () => void) {
  waiting.add(build);
  if (!scheduled) requestAnimationFrame(buildSome);
  scheduled = true;
  return () => void waiting.delete(build);
}

/** The notes that share one place. */
export function NoteStack({ notes }: { notes: Note[] }) {
  const [, redraw] = useState(0);
  for (const note of notes) if (note.wanted?.()) opened.add(note.key);
  const hidden = notes.length > SHOWN + 1 ? notes.slice(SHOWN).filter(({ key }) => !opened.has(key)) : [];
  const showMore = () => {
    for (const { key } of hidden.slice(0, MORE)) opened.add(key);
    redraw((count) => count + 1);
  };
  return (
    <>
      {notes
        .filter((note) => !hidden.includes(note))
        .map((note) => (
          <NoteSlot key={note.key} note={note} wanted={note.wanted?.()} />
        ))}
      {hidden[0] && (
        <div class={slotClass(hidden[0])}>
          <button type="button" class="button small" onClick={showMore}>
            {hidden.length} more here
          </button>
        </div>
      )}
    </>
  );
}

const slotClass = (note: Note) => `diff-slot ${note.lines?.side ?? ""}`;

function NoteSlot({ note, wanted }: { note: Note; wanted?: boolean }) {
  const element = useRef<HTMLDivElement>(null);
  const built = useRef(false);
  const [due, setDue] = useState(false);
  built.current ||= due || Boolean(wanted);
  useLayoutEffect(() => {
    if (!built.current) return queue(() => setDue(true));
    const observer = new ResizeObserver(([entry]) => {
      const height = entry?.borderBoxSize[0]?.blockSize;
      if (height) heights.set(note.key, height);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [built.current]);
  const room = built.current ? undefined : { height: `${heights.get(note.key) ?? ESTIMATED_HEIGHT}px` };
  return (
    <div ref={element} class={slotClass(note)} style={room}>
      {built.current && note.render()}
    </div>
  );
}
