import { computePosition, flip, offset, shift } from "@floating-ui/dom";
import { signal } from "@preact/signals";
import { FileDiff, MessageSquare, ScanSearch } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { selectedPassage, wordAt } from "../diff/text";
import { commentOn } from "./comments";
import { model, state } from "./state";
import { findSymbol, isName } from "./symbols";

/** The code that is selected with the pointer. */
export const selected = signal<ReturnType<typeof selectedPassage>>();

export function watchSelection(): void {
  let pressed = false;
  const read = () => {
    selected.value = pressed || !model.value ? undefined : selectedPassage(model.value);
  };
  addEventListener("pointerdown", ({ target }) => {
    pressed = !(target as Element).closest(".code-actions");
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      pressed = false;
      read();
    });
  }
  document.addEventListener("selectionchange", read);
  addEventListener("scroll", () => selected.peek() && read(), { capture: true, passive: true });
  addEventListener("click", (event) => {
    const word = (event.metaKey || event.ctrlKey) && state.value.repository && wordAt(event);
    if (word) void findSymbol(word);
  });
}

/** What can be done with selected code, floating beside it. */
export function SelectionActions() {
  const bar = useRef<HTMLDivElement>(null);
  const passage = selected.value;
  useLayoutEffect(() => {
    const element = bar.current;
    if (!passage || !element) return;
    // A phone puts its own menu above a selection.
    const placement = matchMedia("(pointer: coarse)").matches ? "bottom" : "top";
    const middleware = [
      offset(placement === "top" ? 6 : 24),
      flip({ padding: 100 }),
      shift({ padding: 6, crossAxis: true }),
    ];
    void computePosition(passage.range, element, { placement, strategy: "fixed", middleware }).then(({ x, y }) =>
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` }),
    );
  }, [passage]);
  if (!passage) return null;
  const name = passage.text.trim();
  return (
    // A press on a button would otherwise drop the selection.
    <div
      ref={bar}
      class="code-actions"
      role="toolbar"
      aria-label="Selected code"
      onMouseDown={(event) => event.preventDefault()}
    >
      <button type="button" class="button quiet" onClick={() => commentOn(passage)}>
        <MessageSquare />
        Comment
      </button>
      {passage.lines.side === "new" && (
        <button type="button" class="button quiet" onClick={() => commentOn(passage, true)}>
          <FileDiff />
          Suggest
        </button>
      )}
      {state.value.repository && isName(name) && (
        <button type="button" class="button quiet" onClick={() => findSymbol(name)}>
          <ScanSearch />
          Definition and uses
        </button>
      )}
    </div>
  );
}
