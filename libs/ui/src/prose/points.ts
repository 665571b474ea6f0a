// Converts between DOM ranges and the points that libs/markdown understands.

/** A block's data-b, and UTF-16 units into its text without chrome. */
export interface Point {
  block: number;
  offset: number;
}

export interface Span {
  from: Point;
  to: Point;
}

const BLOCK = "[data-b]";

const idOf = (block: Element) => Number(block.getAttribute("data-b"));

function* textNodes(parent: Node): Generator<Text> {
  for (const child of parent.childNodes) {
    if (child instanceof Text) yield child;
    else if (child instanceof Element && !child.hasAttribute("data-chrome")) yield* textNodes(child);
  }
}

function lengthOf(block: Element): number {
  let length = 0;
  for (const text of textNodes(block)) length += text.length;
  return length;
}

/** The length of a block's text before a DOM position, which may lie outside the block. */
function offsetIn(block: Element, node: Node, offset: number): number {
  const position = new Range();
  position.setStart(node, offset);
  let length = 0;
  for (const text of textNodes(block)) {
    if (text === node) return length + offset;
    if (position.comparePoint(text, 0) >= 0) break;
    length += text.length;
  }
  return length;
}

/** A drawing stands for its hidden source, so a selection that touches it takes all of that. */
function widenToDrawings(range: Range): Range {
  const drawingAt = (node: Node) => (node instanceof Element ? node : node.parentElement)?.closest(".drawn");
  const widened = range.cloneRange();
  const first = drawingAt(range.startContainer);
  const last = drawingAt(range.endContainer);
  if (first) widened.setStart(first, 0);
  if (last && !(range.endContainer === last && range.endOffset === 0)) widened.setEnd(last, last.childNodes.length);
  return widened;
}

/** The document text within a range. Ends that lie outside blocks or in chrome move inwards. */
export function spanOfRange(root: Element, selected: Range): Span | undefined {
  if (selected.collapsed) return undefined;
  const range = widenToDrawings(selected);
  const common = range.commonAncestorContainer;
  const scope = common instanceof Element && root.contains(common) ? common : (common.parentElement ?? root);
  const within = scope.closest(BLOCK);
  const blocks = (within ? [within] : [...scope.querySelectorAll(BLOCK)]).filter(
    (block) => root.contains(block) && range.intersectsNode(block),
  );
  const from = (block: Element) => offsetIn(block, range.startContainer, range.startOffset);
  const to = (block: Element) => offsetIn(block, range.endContainer, range.endOffset);
  const holdsText = (block: Element) => from(block) < to(block);
  const first = blocks.find(holdsText);
  const last = blocks.findLast(holdsText);
  if (!first || !last) return undefined;
  return { from: { block: idOf(first), offset: from(first) }, to: { block: idOf(last), offset: to(last) } };
}

/** A start leans into the text after it and an end into the text before, so neither takes in chrome. */
function positionOf(block: Element, offset: number, edge: "start" | "end"): [Node, number] {
  let rest = offset;
  for (const text of textNodes(block)) {
    if (rest < text.length || (edge === "end" && rest === text.length)) return [text, rest];
    rest -= text.length;
  }
  return [block, block.childNodes.length];
}

/** The range of a span, as far as its blocks are loaded. Undefined if the first one is not. */
export function rangeOfSpan(root: Element, span: Span): Range | undefined {
  const find = (point: Point) => root.querySelector(`[data-b="${point.block}"]`);
  const first = find(span.from);
  if (!first) return undefined;
  const last = span.to.block === span.from.block ? first : find(span.to);
  const range = new Range();
  range.setStart(...positionOf(first, span.from.offset, "start"));
  if (last) {
    range.setEnd(...positionOf(last, span.to.offset, "end"));
  } else {
    const loaded = [...root.querySelectorAll(BLOCK)].findLast((block) => idOf(block) < span.to.block) ?? first;
    range.setEnd(loaded, loaded.childNodes.length);
  }
  // Hidden source has no place on the page; its drawing has.
  return widenToDrawings(range);
}

/** The whole text of a data-b element. */
export function spanOfBlock(block: Element): Span {
  return { from: { block: idOf(block), offset: 0 }, to: { block: idOf(block), offset: lengthOf(block) } };
}

/** The text of an element as the document has it, without chrome. */
export function textOf(element: Element): string {
  return Array.from(textNodes(element), (text) => text.data).join("");
}
