// What a review page and the bridge in its frame say to each other.
// The frame is never told a secret or a comment's words, and nothing that it says is trusted.

export const MAX_ELEMENTS = 20;
export const MAX_QUOTE = 20_000;

/** In the frame's viewport. */
export type Box = [x: number, y: number, width: number, height: number];

/** The JSON of libs/pick. */
export interface Quote {
  text: string;
  nth: number;
}

export const ELEMENT_WORDS = [
  "tag",
  "selector",
  "path",
  "role",
  "name",
  "attrs",
  "text",
  "box",
  "near",
  "outline",
  "source",
  "component",
] as const;

export type Described = Record<(typeof ELEMENT_WORDS)[number], string> & {
  stamp?: number;
  line?: number;
  /** How many elements its selector matched, positions aside. */
  peers?: number;
};

export interface Picked {
  route?: string;
  elements: Described[];
  quote?: Quote;
}

export type MarkStyle = "comment" | "deletion" | "earlier" | "none";

/** Where a comment stands. */
export interface Mark {
  id: string;
  style: MarkStyle;
  active: boolean;
  /** Its element in the file on screen, if the server knows it. */
  stamp?: number;
  elements: Described[];
  quote?: Quote;
  /** The frame is to say what it finds there. */
  report: boolean;
}

export interface Sighting {
  element?: Described;
  hasQuote: boolean;
}

export type Step = "next" | "previous" | "parent" | "child";

export type ToFrame =
  | { type: "mode"; pointing: boolean }
  | { type: "marks"; marks: Mark[] }
  | { type: "reveal"; id: string }
  | { type: "step"; step: Step }
  | { type: "scroll"; pages: number }
  | { type: "go"; route: string }
  | { type: "unpick" | "reload" };

export interface Layout {
  /** For each comment that was found: a box for each of its elements, or one for its text. */
  marks: Record<string, Box[]>;
  picked: Box[];
  hover?: { box: Box; label: string };
}

export type FromFrame =
  | { type: "hello" | "route"; route: string; revision: string }
  | { type: "layout"; layout: Layout }
  | { type: "pick"; picked?: Picked }
  | { type: "activate"; id: string }
  | { type: "stored"; stored: string }
  | { type: "databaseDenied" }
  | { type: "link"; route: string }
  | { type: "sightings"; sightings: Record<string, Sighting> };
