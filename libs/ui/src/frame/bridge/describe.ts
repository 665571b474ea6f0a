// An element, in the words that feedback gives the agent.
import type { Described } from "../protocol";
import { parentOf, select, selectorOf, shortName, withoutPositions } from "./selector";
import { oneLine, visibleText } from "./text";

export const STAMP = "data-plannotator-at";
export const TEXT_LIMIT = 200;

/** Only these are reported, so that no value of a field is. */
const ATTRIBUTES = "id class style type name role href src alt title placeholder for aria-label data-testid disabled";

const ROLES: Record<string, string> = {
  "a[href]": "link",
  "button, summary, input:is([type=button], [type=submit], [type=reset], [type=image])": "button",
  "input[type=checkbox]": "checkbox",
  "input[type=radio]": "radio",
  "input[type=range]": "slider",
  "input[type=number]": "spinbutton",
  "input[type=search]": "searchbox",
  "input, textarea": "textbox",
  select: "combobox",
  "h1, h2, h3, h4, h5, h6": "heading",
  "img, svg": "img",
  nav: "navigation",
  "header:not(:is(article, aside, main, nav, section) *)": "banner",
  "footer:not(:is(article, aside, main, nav, section) *)": "contentinfo",
  aside: "complementary",
  "section:is([aria-label], [aria-labelledby])": "region",
  "ul, ol, menu": "list",
  li: "listitem",
  p: "paragraph",
  tr: "row",
  td: "cell",
  "th[scope=row]": "rowheader",
  th: "columnheader",
  "fieldset, details": "group",
  progress: "progressbar",
  hr: "separator",
};

function roleOf(element: Element): string {
  const implied = Object.entries(ROLES).find(([selector]) => element.matches(selector))?.[1];
  const own = element.matches("main, form, table, dialog, article, figure, option") ? element.localName : "";
  return element.getAttribute("role") ?? implied ?? own;
}

function nameOf(element: Element): string {
  const labels = [
    ...(element.getAttribute("aria-labelledby")?.split(/\s+/) ?? []).flatMap((id) => document.getElementById(id) ?? []),
    ...((element as HTMLInputElement).labels ?? []),
  ];
  const isButton = element.matches("input:is([type=button], [type=submit], [type=reset])");
  const attributes = ["aria-label", "alt", "title", "placeholder", ...(isButton ? ["value"] : [])];
  const named = attributes.map((name) => element.getAttribute(name));
  const names = [named[0], labels.map((label) => visibleText(label, 80)).join(" "), ...named.slice(1)];
  return oneLine(names.find(Boolean) ?? "", 120);
}

const attributesOf = (element: Element) =>
  ATTRIBUTES.split(" ")
    .filter((name) => element.hasAttribute(name))
    .map((name) => `${name}="${oneLine(element.getAttribute(name) ?? "", 80)}"`)
    .join(" ");

const startTag = (element: Element) => `<${`${element.localName} ${attributesOf(element)}`.trim()}>`;

function flat(element: Element): string {
  if (element.matches("img, input, br, hr, source, col")) return startTag(element);
  const inside = visibleText(element, 80) || (element.childElementCount ? "…" : "");
  return `${startTag(element)}${inside}</${element.localName}>`;
}

function outlineOf(element: Element): string {
  const SHOWN = 6;
  const children = element.matches("svg, [contenteditable], [contenteditable] *") ? [] : [...element.children];
  const hasOwnText = [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  if (children.length === 0 || hasOwnText) return flat(element);
  const rest = children.length > SHOWN ? [`<!-- ${children.length - SHOWN} more -->`] : [];
  return [startTag(element), ...children.slice(0, SHOWN).map(flat), ...rest, `</${element.localName}>`].join("\n");
}

function pathOf(element: Element): string {
  const names: string[] = [];
  for (let at: Element | undefined = element; at && at !== document.documentElement; at = parentOf(at)) {
    names.unshift(shortName(at));
  }
  return (names.length > 7 ? ["…", ...names.slice(-6)] : names).join(" > ");
}

/** The last heading before the element. */
export function headingNear(element: Element): string {
  const before = (heading: Element) => heading.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING;
  const heading = [...document.querySelectorAll("h1, h2, h3, h4, h5, h6, legend, caption")].findLast(before);
  return heading ? visibleText(heading, 80) : "";
}

export function describe(element: Element): Described {
  const { x, y, width, height } = element.getBoundingClientRect();
  const [left, top, wide, high] = [x + scrollX, y + scrollY, width, height].map(Math.round);
  const stamped = element.closest(`[${STAMP}]`);
  const [stamp, line] = stamped?.getAttribute(STAMP)?.split(":").map(Number) ?? [];
  const selector = selectorOf(element);
  return {
    tag: element.localName,
    selector,
    peers: select(withoutPositions(selector)).length,
    path: pathOf(element),
    role: roleOf(element),
    name: nameOf(element),
    attrs: attributesOf(element),
    text: visibleText(element, TEXT_LIMIT),
    box: `${wide}×${high} at ${left},${top} in a ${innerWidth}×${innerHeight} viewport`,
    near: headingNear(element),
    outline: outlineOf(element),
    source: "",
    component: "",
    stamp: stamped === element ? stamp : undefined,
    line,
  };
}
