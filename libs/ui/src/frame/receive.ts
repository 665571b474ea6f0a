// Reads a message from the frame. Any script in the framed page can send one, so each field is
// copied by name, with its type and size checked. None can carry a comment's words or a decision.
import {
  type Box,
  type Described,
  ELEMENT_WORDS,
  type FromFrame,
  MAX_ELEMENTS,
  MAX_QUOTE,
  type Picked,
} from "./protocol";

const MAX_MARKS = 2000;
const MAX_STORED = 500_000;

const fields = (value: unknown) => (typeof value === "object" && value ? value : {}) as Record<string, unknown>;
const words = (value: unknown, limit: number) => (typeof value === "string" ? value.slice(0, limit) : "");
const list = (value: unknown) => (Array.isArray(value) ? (value as unknown[]).slice(0, MAX_ELEMENTS) : []);
const count = (value: unknown) => (Number.isSafeInteger(value) ? Math.abs(value as number) : undefined);
const route = (value: unknown) => `/${words(value, 2000).replace(/^[/\\]+/, "")}`;

function box(value: unknown): Box {
  const [x = 0, y = 0, width = 0, height = 0] = list(value).map((each) => (Number.isFinite(each) ? Number(each) : 0));
  return [x, y, width, height];
}

function byId<T>(value: unknown, read: (each: unknown) => T): Record<string, T> {
  const entries = Object.entries(fields(value)).slice(0, MAX_MARKS);
  return Object.fromEntries(entries.map(([id, each]) => [id, read(each)]));
}

function element(value: unknown): Described {
  const given = fields(value);
  const described = { stamp: count(given.stamp), line: count(given.line), peers: count(given.peers) } as Described;
  for (const name of ELEMENT_WORDS) described[name] = words(given[name], 2000);
  return described;
}

function picked(value: unknown): Picked | undefined {
  const given = fields(value);
  const elements = list(given.elements).map(element);
  const text = words(fields(given.quote).text, MAX_QUOTE);
  const quote = text ? { text, nth: count(fields(given.quote).nth) ?? 0 } : undefined;
  return elements.length > 0 ? { elements, quote } : undefined;
}

export function receive(data: unknown): FromFrame | undefined {
  const given = fields(data);
  const { type } = given;
  switch (type) {
    case "hello":
    case "route":
      return { type, route: route(given.route), revision: words(given.revision, 64) };
    case "stored":
      return { type, stored: words(given.stored, MAX_STORED) };
    case "databaseDenied":
      return { type };
    case "link":
      return { type, route: route(given.route) };
    case "pick":
      return { type, picked: picked(given.picked) };
    case "activate":
      return { type, id: words(given.id, 100) };
    case "layout": {
      const layout = fields(given.layout);
      const hover = layout.hover ? fields(layout.hover) : undefined;
      return {
        type,
        layout: {
          marks: byId(layout.marks, (boxes) => list(boxes).map(box)),
          picked: list(layout.picked).map(box),
          hover: hover && { box: box(hover.box), label: words(hover.label, 60) },
        },
      };
    }
    case "sightings": {
      const sighting = (each: unknown) => ({
        element: fields(each).element ? element(fields(each).element) : undefined,
        hasQuote: fields(each).hasQuote === true,
      });
      return { type, sightings: byId(given.sightings, sighting) };
    }
  }
}
