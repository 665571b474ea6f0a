// While the reviewer points, the page gets no clicks: a click picks an element and a drag selects text.
import { MAX_ELEMENTS, type Quote, type Step } from "../protocol";
import { tell } from "./channel";
import { describe } from "./describe";
import { markAt, measureSoon, paint, pointer } from "./marks";
import { parentOf } from "./selector";
import { originOf } from "./source";
import { quoteOf } from "./text";

/** A slow source map must not hold up the toolbar for longer. */
const SOURCE_WAIT = 1500;
const FIELDS = "input, textarea, select, video, audio, [contenteditable]";

let pointing = false;
let byTouch = false;
let latestPick = 0;
let lastPicked: Element | undefined;

// Nested frames would keep their clicks, and links and buttons would not let their text be selected.
const sheet = new CSSStyleSheet({ disabled: true });
sheet.replaceSync(
  "iframe, embed, object { pointer-events: none !important } * { cursor: default !important; user-select: text !important; -webkit-user-drag: none !important }",
);

export function setPointing(on: boolean): void {
  pointing = on;
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
  sheet.disabled = !on;
  pointer.hovered = undefined;
  if (!on) unpick();
}

export function unpick(): void {
  latestPick++;
  pointer.picked = [];
  if (byTouch) getSelection()?.removeAllRanges();
  paint();
}

async function report(elements: Element[], range?: Range, quote?: Quote): Promise<void> {
  const pick = ++latestPick;
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, SOURCE_WAIT));
  const described = await Promise.all(
    elements.map(async (each) => ({ ...describe(each), ...(await Promise.race([originOf(each), late])) })),
  );
  if (pick !== latestPick) return;
  lastPicked = elements.at(-1);
  pointer.picked = range ? [range] : elements;
  if (!byTouch) getSelection()?.removeAllRanges(); // a finger may still move its handles
  paint();
  tell({ type: "pick", picked: elements.length > 0 ? { elements: described, quote } : undefined });
}

function pickSelection(): boolean {
  const selection = getSelection();
  const range = selection?.rangeCount && !selection.isCollapsed ? selection.getRangeAt(0).cloneRange() : undefined;
  const around = range?.commonAncestorContainer;
  const element = around instanceof Element ? around : around?.parentElement;
  const quote = range && element && quoteOf(element, range);
  if (quote) report([element], range, quote);
  return Boolean(quote);
}

function elementAt(event: PointerEvent): Element | undefined {
  const [hit] = event.composedPath();
  if (!(hit instanceof Element)) return undefined;
  const nested = [...hit.querySelectorAll(":scope > :is(iframe, embed, object)")].find((each) => {
    const { left, right, top, bottom } = each.getBoundingClientRect();
    return left <= event.x && event.x <= right && top <= event.y && event.y <= bottom;
  });
  // The icon or label inside a control stands for the control.
  return nested ?? hit.closest("button, summary, [role=button]") ?? hit;
}

function onRelease(event: PointerEvent): void {
  const element = elementAt(event);
  if (event.button !== 0 || !element || (!event.shiftKey && pickSelection())) return;
  const commented = event.shiftKey || event.altKey ? undefined : markAt(event.x, event.y);
  const others = event.shiftKey ? pointer.picked.filter((each) => each instanceof Element) : [];
  if (commented) tell({ type: "activate", id: commented });
  else if (element === document.documentElement) report([]);
  else if (others.includes(element)) report(others.filter((each) => each !== element));
  else report([...others.slice(0, MAX_ELEMENTS - 1), element]);
}

const isShown = (element: Element) => element.getClientRects().length > 0;

/** Picks by keyboard. */
export function step(direction: Step): void {
  const stops = [
    ...document.body.querySelectorAll(
      "h1, h2, h3, h4, h5, h6, p, li, td, th, pre, a, button, summary, label, input, textarea, select, img, svg, video, canvas, [role], :is(div, span):not(:has(*), :empty)",
    ),
  ];
  const from = lastPicked?.isConnected ? lastPicked : undefined;
  const lies = (side: number) => (each: Element) => from && from.compareDocumentPosition(each) & side && isShown(each);
  const next = !from
    ? stops.find((each) => isShown(each) && each.getBoundingClientRect().top >= 0)
    : {
        next: () => stops.find(lies(Node.DOCUMENT_POSITION_FOLLOWING)),
        previous: () => stops.findLast(lies(Node.DOCUMENT_POSITION_PRECEDING)),
        parent: () => (from === document.body ? undefined : parentOf(from)),
        child: () => [...(from.shadowRoot ?? from).children].find(isShown),
      }[direction]();
  if (!next) return;
  next.scrollIntoView({ block: "nearest" });
  report([next]);
}

export function watchPointer(): void {
  // The bridge is the page's first script, so these run before any listener of the page.
  const intercept = <K extends keyof WindowEventMap>(type: K, handle?: (event: WindowEventMap[K]) => void) => {
    const listener = (event: WindowEventMap[K]) => {
      if (!pointing || !event.isTrusted) return;
      event.stopImmediatePropagation();
      handle?.(event);
    };
    addEventListener(type, listener, { capture: true });
  };
  let settling = 0;
  intercept("pointerdown", (event) => {
    byTouch = event.pointerType !== "mouse";
    focus(); // an open editor gives up the keyboard, even where the press is cancelled
  });
  intercept("pointerup", onRelease);
  intercept("mousedown", (event) => {
    const [hit] = event.composedPath();
    if (event.shiftKey || (hit instanceof Element && hit.closest(FIELDS))) event.preventDefault();
  });
  for (const type of ["click", "auxclick", "dblclick", "dragstart", "submit"] as const) {
    intercept(type, (event) => event.preventDefault());
  }
  // An open menu would close when the focus goes to the review page.
  for (const type of ["mouseup", "touchstart", "touchend", "blur", "focusout"] as const) intercept(type);

  const hover = (element?: Element) => {
    pointer.hovered = element === document.documentElement ? undefined : element;
    measureSoon();
  };
  addEventListener("pointermove", (event) => pointing && hover(event.buttons ? undefined : elementAt(event)), true);
  addEventListener("pointerout", (event) => event.relatedTarget || hover(), true);
  // A finger selects by handles, which send no pointer events.
  document.addEventListener("selectionchange", () => {
    clearTimeout(settling);
    if (pointing && byTouch) settling = window.setTimeout(pickSelection, 300);
  });
}
