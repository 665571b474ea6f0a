// Turns what was picked in the frame into the toolbar's target. Only the reviewer, in this page, makes a comment of it.
import { effect } from "@preact/signals";
import { activeId } from "../comments/store";
import { addShortcuts, isTyping } from "../design/keys";
import { target } from "../document/target";
import { view } from "../document/view";
import type { At } from "./marks";
import type { Picked, Step } from "./protocol";
import { frame, isOnSubject, kind, layout, loaded, pageOf, pointing, send, setPointing } from "./state";

function boxOfPick(): DOMRect {
  const outer = frame.element?.getBoundingClientRect() ?? new DOMRect();
  const [x = 0, y = 0, width = 0, height = 0] = layout.peek().picked.at(-1) ?? [];
  const clamp = (value: number, limit: number) => Math.max(0, Math.min(value, limit));
  const [left, top] = [clamp(x, outer.width), clamp(y, outer.height)];
  return new DOMRect(
    outer.x + left,
    outer.y + top,
    clamp(x + width, outer.width) - left,
    clamp(y + height, outer.height) - top,
  );
}

/** While the reviewer points, the keyboard is this page's, so that the frame never hears a comment being typed. */
export function takeKeyboard(): void {
  if (pointing.peek() && document.activeElement === frame.element && matchMedia("(pointer: fine)").matches) {
    frame.element?.parentElement?.focus({ preventScroll: true });
  }
}

export function pick(picked: Picked | undefined): void {
  const now = loaded.peek();
  if (!pointing.peek() || !isOnSubject.peek() || !now) return;
  takeKeyboard();
  const first = picked?.elements[0];
  if (!picked || !first) {
    target.value = undefined;
    return;
  }
  if (!document.activeElement?.closest(".comment")) activeId.value = undefined;
  const revision = now.revision || view.peek().revision;
  const at: At = { revision, stamp: first.stamp ?? -1, quote: picked.quote };
  const about = {
    path: view.peek().path || undefined,
    quote: picked.quote?.text ?? (first.text || `<${first.tag}>`),
    selection: { revision },
    place: { at },
    detail: { page: { ...picked, route: kind.peek() === "app" ? pageOf(now.route) : undefined } },
  };
  target.value = { range: { getBoundingClientRect: boxOfPick }, given: { about, isElement: !picked.quote } };
}

/** A page that takes the focus by script, as on a hot reload, must not get the rest of a sentence. */
function guardTyping(): void {
  const PAUSE = 1000;
  let typedAt = 0;
  let field: HTMLElement | undefined;
  const remember = (event: Event) => {
    field = isTyping(event) ? (event.target as HTMLElement) : undefined;
    typedAt = event.timeStamp;
  };
  addEventListener("keydown", remember, true);
  addEventListener("focusin", remember, true);
  addEventListener("blur", (event) => {
    if (event.timeStamp - typedAt > PAUSE) return;
    setTimeout(() => document.activeElement === frame.element && field?.isConnected && field.focus());
  });
}

export function watchPicking(): void {
  guardTyping();
  let hadPick = false;
  effect(() => {
    const hasPick = target.value?.given !== undefined;
    if (hadPick && !hasPick) send({ type: "unpick" });
    hadPick = hasPick;
  });
  // The toolbar follows its target when that is set anew.
  effect(() => {
    const [chosen, isVisible] = [target.peek(), layout.value.picked.length > 0];
    if (chosen?.given && isVisible) target.value = { ...chosen };
  });
  effect(() => {
    if (loaded.value) send({ type: "mode", pointing: pointing.value });
    if (target.peek()?.given) target.value = undefined;
  });
  addEventListener("copy", (event) => {
    const quote = target.value?.given?.about.quote;
    if (!quote || isTyping(event)) return;
    event.clipboardData?.setData("text/plain", quote);
    event.preventDefault();
  });

  const framed = () => kind.value !== undefined;
  const onStage = () => framed() && !document.activeElement?.matches("button, a, summary, #files *, .comment *");
  const step = (keys: string, does: string, step: Step) => ({
    keys,
    does,
    when: framed,
    run: () => {
      setPointing(true);
      send({ type: "step", step });
    },
  });
  const scrolls = { ArrowDown: 0.1, ArrowUp: -0.1, PageDown: 0.85, " ": 0.85, PageUp: -0.85, End: 1e4, Home: -1e4 };
  addShortcuts("Web page", [
    { keys: "i", does: "Switch between pointing and using", when: framed, run: () => setPointing(!pointing.value) },
    step("j", "Pick the next element", "next"),
    step("k", "Pick the previous element", "previous"),
    step("K", "Pick the element around it", "parent"),
    step("J", "Pick the first element in it", "child"),
    ...Object.entries(scrolls).map(([keys, pages]) => ({
      keys,
      when: onStage,
      run: () => send({ type: "scroll", pages }),
    })),
  ]);
}
