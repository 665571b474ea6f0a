import { autoUpdate, computePosition, flip, offset, shift } from "@floating-ui/dom";
import { MessageSquare, Replace, Strikethrough, Tag } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { addShortcuts, isTyping, keyLabel } from "../design/keys";
import { Menu } from "../design/menu";
import { settings } from "../settings/store";
import {
  clearTarget,
  commentOnTarget,
  deleteTarget,
  labelTarget,
  readSelection,
  replaceTarget,
  target,
} from "./target";

const labelKey = (index: number) => `Alt+${(index + 1) % 10}`;

/** What can be done with the selection, floating beside it. */
export function Toolbar() {
  const bar = useRef<HTMLDivElement>(null);
  const chosen = target.value;
  useLayoutEffect(() => {
    const element = bar.current;
    if (!chosen || !element) return;
    const reference = { getBoundingClientRect: () => (chosen.block ?? chosen.range).getBoundingClientRect() };
    // A phone puts its own menu above a selection.
    const placement = matchMedia("(pointer: coarse)").matches ? "bottom" : "top";
    const padding = { top: 60, bottom: 66, left: 6, right: 6 };
    const middleware = [offset(placement === "top" ? 8 : 24), flip({ padding }), shift({ padding, crossAxis: true })];
    return autoUpdate({ ...reference, contextElement: document.body }, element, async () => {
      const { x, y } = await computePosition(reference, element, { placement, strategy: "fixed", middleware });
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    });
  }, [chosen]);
  if (!chosen) return null;

  const labels = () => [
    settings.value.quickLabels.map((label, index) => ({
      label: label.text,
      hint: index < 10 ? keyLabel(labelKey(index)) : undefined,
      run: () => labelTarget(index),
    })),
  ];
  return (
    // A press on a button would otherwise drop the selection.
    <div ref={bar} class="toolbar" role="toolbar" aria-label="Annotate" onMouseDown={(event) => event.preventDefault()}>
      <button type="button" class="button quiet" onClick={() => commentOnTarget()}>
        <MessageSquare />
        Comment
      </button>
      <button type="button" class="button quiet" hidden={chosen.given?.isElement} onClick={replaceTarget}>
        <Replace />
        Replace
      </button>
      <button type="button" class="button quiet" onClick={deleteTarget}>
        <Strikethrough />
        Delete
      </button>
      <Menu label="Label" class="button quiet" groups={labels}>
        <Tag />
        <span class="when-roomy">Label</span>
      </Menu>
    </div>
  );
}

export function addToolbarShortcuts(): void {
  // With text selected, typing starts a comment. This comes before every other single key.
  const startByTyping = (event: KeyboardEvent) => {
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey && /^[\p{L}\p{N}]$/u.test(event.key);
    if (!plain || isTyping(event) || document.querySelector("dialog[open], .menu")) return;
    readSelection();
    if (!target.value || target.value.block || target.value.given?.isElement) return;
    event.preventDefault();
    commentOnTarget(event.key);
  };
  addEventListener("keydown", startByTyping, { capture: true });

  const when = () => target.value !== undefined;
  addShortcuts("Selected text or a picked block", [
    { keys: "c", does: "Comment (with text selected, just type)", when, run: () => commentOnTarget() },
    { keys: "=", does: "Replace", when: () => when() && !target.value?.given?.isElement, run: replaceTarget },
    { keys: "Delete", does: "Delete", when, run: deleteTarget },
    { keys: "Backspace", when, run: deleteTarget },
    ...Array.from({ length: 10 }, (_, index) => ({
      keys: labelKey(index),
      does: index === 0 ? "Quick label (1 to 9, then 0)" : undefined,
      when,
      run: () => labelTarget(index),
    })),
    { keys: "Escape", when, run: clearTarget },
  ]);
}
