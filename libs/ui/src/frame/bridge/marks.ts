// Keeps comments' places found while the page changes, and reports where they are. Text is highlighted here,
// and the review page draws the rest, so the page's DOM stays as it is.
import type { Box, Layout, Mark, Sighting } from "../protocol";
import { tell } from "./channel";
import { describe } from "./describe";
import { findDescribed, findStamped } from "./find";
import { shortName } from "./selector";
import { rangeOf } from "./text";

interface Found {
  mark: Mark;
  element?: Element;
  targets: (Element | Range)[];
}

/** What the reviewer is pointing at. */
export const pointer: { picked: (Element | Range)[]; hovered?: Element } = { picked: [] };

const HIGHLIGHTS = {
  earlier: "text-decoration: underline 2px #6a6fe8",
  comment: "background-color: #ffc8004d",
  deletion: "background-color: #e5484d33; text-decoration: line-through #e5484d",
  active: "background-color: #ffc80099",
  picked: "background-color: #6a6fe859",
};
const sheet = new CSSStyleSheet();
sheet.replaceSync(
  Object.entries(HIGHLIGHTS)
    .map(([name, style]) => `::highlight(plannotator-${name}) { ${style} }`)
    .join("\n"),
);

let marks: Mark[] = [];
let found: Found[] = [];
let toReveal: string | undefined;
const told = { layout: "", sightings: "" };

export function setMarks(given: Mark[]): void {
  marks = given;
  findAll();
}

/** Scrolls to a comment, as soon as the page shows its element. */
export function reveal(id: string): void {
  toReveal = id;
  findAll();
}

function find(mark: Mark): Found {
  const [first, ...more] = mark.elements;
  const element = mark.stamp === undefined ? first && findDescribed(first) : findStamped(mark.stamp, first);
  const own = mark.quote ? element && rangeOf(element, mark.quote) : element;
  return { mark, element, targets: [own, ...more.map(findDescribed)].filter((each) => each !== undefined) };
}

function findAll(): void {
  if (document.readyState === "loading") return;
  found = marks.map(find);
  const wanted = found.find((each) => each.mark.id === toReveal && each.targets.length > 0);
  if (wanted) {
    toReveal = undefined;
    const target = wanted.targets[0];
    const element = target instanceof Range ? target.startContainer.parentElement : target;
    const box = target?.getBoundingClientRect();
    if (box && (box.top < 0 || box.bottom > innerHeight * 0.6)) element?.scrollIntoView({ block: "center" });
  }
  paint();
  tellSightings();
}

export function paint(): void {
  if (!document.adoptedStyleSheets.includes(sheet)) document.adoptedStyleSheets.push(sheet);
  for (const [priority, name] of Object.keys(HIGHLIGHTS).entries()) {
    const styled = found.filter(({ mark }) => (name === "active" ? mark.active : mark.style === name));
    const targets = name === "picked" ? pointer.picked : styled.flatMap((each) => each.targets);
    const highlight = Object.assign(new Highlight(...targets.filter((each) => each instanceof Range)), { priority });
    CSS.highlights.set(`plannotator-${name}`, highlight);
  }
  measureSoon();
}

function tellSightings(): void {
  const sightings: Record<string, Sighting> = {};
  for (const { mark, element, targets } of found) {
    if (mark.report)
      sightings[mark.id] = {
        element: element && { ...describe(element), box: "" },
        hasQuote: targets[0] instanceof Range,
      };
  }
  if (isNews("sightings", sightings)) tell({ type: "sightings", sightings });
}

function isNews(subject: keyof typeof told, value: unknown): boolean {
  const before = told[subject];
  told[subject] = JSON.stringify(value);
  return told[subject] !== before;
}

function boxOf(target: Element | Range): Box {
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x, y, width, height];
}

let frame = 0;

export function measureSoon(): void {
  if (frame) return;
  frame = requestAnimationFrame(() => {
    frame = 0;
    const { picked, hovered } = pointer;
    const layout: Layout = {
      marks: Object.fromEntries(found.map(({ mark, targets }) => [mark.id, targets.map(boxOf)])),
      picked: picked.map(boxOf),
      hover: hovered && { box: boxOf(hovered), label: shortName(hovered) },
    };
    if (isNews("layout", layout)) tell({ type: "layout", layout });
  });
}

/** The comment whose text is at this point. */
export function markAt(x: number, y: number): string | undefined {
  const covers = (box: DOMRect) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  return found.findLast(
    ({ mark, targets: [own] }) =>
      mark.style !== "none" && own instanceof Range && [...own.getClientRects()].some(covers),
  )?.mark.id;
}

export function watchPage(): void {
  let timer = 0;
  const changed = () => {
    if (marks.length === 0 && pointer.picked.length === 0) return;
    measureSoon();
    if (timer) return;
    timer = window.setTimeout(() => {
      timer = 0;
      findAll();
    }, 150);
  };
  // Parsing a long file makes a record of every node, so this waits for its end.
  addEventListener("DOMContentLoaded", () => {
    new MutationObserver(changed).observe(document, {
      subtree: true,
      childList: true,
      characterData: true,
      attributes: true,
    });
    new ResizeObserver(measureSoon).observe(document.documentElement);
    findAll();
  });
  for (const type of ["scroll", "resize", "transitionend", "animationend", "toggle"]) {
    addEventListener(type, measureSoon, { capture: true, passive: true });
  }
}
