// Reads the nodes, edges and clusters off a drawing.

/** The JSON of diagram.Part. */
export interface Part {
  family: string;
  kind: "node" | "edge" | "cluster";
  id?: string;
  from?: string;
  to?: string;
  label: string;
  nth?: number;
}

/** A part with the elements that draw it. The first is its shape. */
export interface DrawnPart {
  part: Part;
  elements: Element[];
}

export const keyOf = ({ kind, id, from, to, nth }: Part) => JSON.stringify([kind, id, from, to, nth ?? 0]);

export const nameOf = ({ id, from, to, label }: Part) => label || (from ? `${from} → ${to}` : (id ?? ""));

/** The lines of text in an element. A participant's name is drawn twice, and counts once. */
function labelOf(element: Element | undefined): string {
  const lines = [...(element?.querySelectorAll("text:not(.member)") ?? [])].flatMap((text) =>
    text.children.length > 0 ? [...text.childNodes].map((row) => row.textContent) : text.textContent,
  );
  return [...new Set(lines)].join(" ").replace(/\s+/g, " ").trim().slice(0, 300);
}

function graphvizParts(svg: Element): DrawnPart[] {
  return [...svg.querySelectorAll("g:is(.node, .edge, .cluster)")].map((element) => {
    const kind = element.getAttribute("class") as Part["kind"];
    const title = element.querySelector("title")?.textContent ?? "";
    const [, from, to] = (kind === "edge" && (/^(.*?)->(.*)$/s.exec(title) ?? /^(.*?)--(.*)$/s.exec(title))) || [];
    const part = { family: "graphviz", kind, label: labelOf(element), ...(from ? { from, to } : { id: title }) };
    return { part, elements: [element] };
  });
}

/** Mermaid names each part in data-ast, as in "n:A", "s:group" and "e:A>B#2". */
function mermaidParts(svg: Element): DrawnPart[] {
  const family = svg.getAttribute("aria-roledescription") ?? "mermaid";
  const edgeLabels = new Map(
    [...svg.querySelectorAll(".edgeLabel")].map((each) => [each.getAttribute("data-id"), each]),
  );
  const plain = (id: string) => id.replace(/^\[\*\].*/, "[*]");
  return [...svg.querySelectorAll("[data-ast]:not(text)")].map((element) => {
    const name = element.getAttribute("data-ast") ?? "";
    const [, from, to] = /^[em]:(.+?)>(.+?)(?:#\d+)?$/.exec(name) ?? [];
    if (from && to) {
      const caption = edgeLabels.get(element.getAttribute("data-id"));
      const part: Part = { family, kind: "edge", from: plain(from), to: plain(to), label: labelOf(caption ?? element) };
      return { part, elements: caption ? [element, caption] : [element] };
    }
    const kind = /^[sf]:/.test(name) ? "cluster" : "node";
    const part: Part = { family, kind, id: plain(name.replace(/^[nps]:/, "")), label: labelOf(element) };
    return { part, elements: [element] };
  });
}

/** The parts of a drawing by their keys, in the order of the drawing. */
export function readParts(svg: Element): Map<string, DrawnPart> {
  const parts = new Map<string, DrawnPart>();
  for (const drawn of svg.matches(".graphviz") ? graphvizParts(svg) : mermaidParts(svg)) {
    while (parts.has(keyOf(drawn.part))) drawn.part.nth = (drawn.part.nth ?? 0) + 1;
    parts.set(keyOf(drawn.part), drawn);
  }
  return parts;
}

/** Marks the elements as clickable, and lays a wide, unseen line over each thin one. */
export function makeClickable(parts: Map<string, DrawnPart>): void {
  for (const [key, { part, elements }] of parts) {
    for (const element of elements) element.setAttribute("data-part", key);
    if (part.kind !== "edge") continue;
    const line = elements[0]?.querySelector("path, line");
    const reach = line?.cloneNode() as Element | undefined;
    if (!line || !reach) continue;
    for (const name of ["id", "style", "marker-start", "marker-end", "stroke-dasharray"]) reach.removeAttribute(name);
    reach.setAttribute("class", "reach");
    line.after(reach);
  }
}
