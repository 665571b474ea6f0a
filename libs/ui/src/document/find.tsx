// Find, answered by the server: the browser's own cannot see chunks that have not arrived.
import { effect, signal } from "@preact/signals";
import { ChevronDown, ChevronUp, X } from "lucide-preact";
import { toastError } from "../design/toast";
import type { Span } from "../prose/points";
import { get } from "../session/api";
import { readyRange, scrollToSpan } from "./chunks";
import { setHighlight } from "./highlights";
import { readSelection } from "./target";
import { viewQuery } from "./view";

interface Found {
  matches: Span[];
  total: number;
}

const NOTHING: Found = { matches: [], total: 0 };
/** Undefined while the bar is closed. */
const query = signal<string | undefined>(undefined);
const found = signal(NOTHING);
const position = signal(0);
let field: HTMLInputElement | null = null;

export function openFind(): void {
  query.value = getSelection()?.toString().trim().slice(0, 200) || (query.value ?? "");
  queueMicrotask(() => field?.select());
}

/** Leaves the match selected, ready for a comment. */
function close(): void {
  const match = found.value.matches[position.value];
  const range = match && readyRange(match);
  field?.blur();
  query.value = undefined;
  if (!range) return;
  getSelection()?.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);
  readSelection();
}

function step(by: number): void {
  const { matches } = found.peek();
  position.value = (position.peek() + by + matches.length) % matches.length || 0;
  const match = matches[position.peek()];
  if (match) scrollToSpan(match);
}

export function watchFind(): void {
  effect(() => {
    const [q, shown] = [query.value, viewQuery.value];
    let stale = false;
    if (!q) found.value = NOTHING;
    else {
      get<Partial<Found>>("find", { ...shown, q }).then((answer) => {
        if (stale) return;
        position.value = 0;
        found.value = { matches: answer.matches ?? [], total: answer.total ?? 0 };
        step(0);
      }, toastError);
    }
    return () => {
      stale = true;
    };
  });
  effect(() => {
    const ranges = found.value.matches.map(readyRange);
    const current = ranges[position.value];
    setHighlight(
      "found",
      ranges.filter((each) => each !== undefined),
      2,
    );
    setHighlight("found-current", current ? [current] : [], 3);
  });
}

export function FindBar() {
  if (query.value === undefined) return null;
  const { total } = found.value;
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") close();
    else if (event.key === "Enter") step(event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  };
  return (
    <search class="find row">
      <input
        ref={(element) => {
          if (element && element !== field) element.focus();
          field = element ?? field;
        }}
        class="field"
        aria-label="Find"
        placeholder="Find"
        value={query.value}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          query.value = event.currentTarget.value;
        }}
      />
      <output class="soft">{query.value && (total ? `${position.value + 1} of ${total}` : "No match")}</output>
      <button type="button" class="button quiet small icon" aria-label="Previous match" onClick={() => step(-1)}>
        <ChevronUp />
      </button>
      <button type="button" class="button quiet small icon" aria-label="Next match" onClick={() => step(1)}>
        <ChevronDown />
      </button>
      <button type="button" class="button quiet small icon" aria-label="Close find" onClick={close}>
        <X />
      </button>
    </search>
  );
}
