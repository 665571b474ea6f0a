// The text that a reader sees, as libs/htmlpage reads it from the source. What is typed into a field is never part of it.
import { MAX_QUOTE, type Quote } from "../protocol";

const UNSEEN = "script, style, title, textarea, noscript, [contenteditable]:not([contenteditable=false])";

export const oneLine = (text: string, limit: number) => {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > limit ? `${line.slice(0, limit).toWellFormed()}…` : line;
};
const squeeze = (text: string) => text.replace(/\s+/g, "");

function* textNodes(root: Element): Generator<Text> {
  if (root.closest(UNSEEN)) return;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) => {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    return node.matches(UNSEEN) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  while (walker.nextNode()) yield walker.currentNode as Text;
}

function blockOf(node: Node): Element | null {
  let element = node.parentElement;
  while (element && getComputedStyle(element).display === "inline") element = element.parentElement;
  return element;
}

/** Joins pieces of text nodes, with a space where they lie in different blocks. */
function joiner() {
  let block: Element | null = null;
  return (node: Text, piece: string) => {
    const [before, own] = [block, blockOf(node)];
    block = own;
    return before !== own || node.previousSibling?.nodeName === "BR" ? ` ${piece}` : piece;
  };
}

export function visibleText(element: Element, limit: number): string {
  const join = joiner();
  let text = "";
  for (const node of textNodes(element)) {
    const parent = node.parentElement;
    if (parent && parent.checkVisibility?.() === false && getComputedStyle(parent).display !== "contents") continue;
    text = (text + join(node, node.data)).replace(/\s+/g, " ");
    if (text.length > limit + 2) break;
  }
  return oneLine(text, limit);
}

export function quoteOf(element: Element, range: Range): Quote | undefined {
  const join = joiner();
  let [before, text] = ["", ""];
  for (const node of textNodes(element)) {
    if (range.comparePoint(node, 0) > 0 || text.length > MAX_QUOTE) break;
    const start = node === range.startContainer ? range.startOffset : range.intersectsNode(node) ? 0 : node.length;
    before += node.data.slice(0, start);
    if (start < node.length)
      text += join(node, node.data.slice(start, node === range.endContainer ? range.endOffset : undefined));
  }
  text = text.replace(/\s+/g, " ").trim().slice(0, MAX_QUOTE);
  if (!text) return undefined;
  const wanted = squeeze(text);
  const earlier = squeeze(before) + wanted.slice(0, -1);
  let nth = 0;
  for (let at = earlier.indexOf(wanted); at >= 0; at = earlier.indexOf(wanted, at + 1)) nth++;
  return { text, nth };
}

export function rangeOf(element: Element, quote: Quote): Range | undefined {
  const nodes = [...textNodes(element)];
  const pieces = nodes.map((node) => squeeze(node.data));
  const [all, wanted] = [pieces.join(""), squeeze(quote.text)];
  let at = -1;
  for (let n = 0; n <= quote.nth; n++) {
    at = all.indexOf(wanted, at + 1);
    if (at < 0 || !wanted) return undefined;
  }
  const pointOf = (letter: number): [Text, number] => {
    let [index, left] = [0, letter];
    while (left >= (pieces[index] as string).length) left -= (pieces[index++] as string).length;
    const node = nodes[index] as Text;
    let offset = 0;
    while (/\s/.test(node.data.charAt(offset)) || left-- > 0) offset++;
    return [node, offset];
  };
  const range = new Range();
  const [last, offset] = pointOf(at + wanted.length - 1);
  range.setStart(...pointOf(at));
  range.setEnd(last, offset + 1);
  return range;
}
