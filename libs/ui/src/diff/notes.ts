import type { ComponentChildren } from "preact";
import type { Lines } from "./api";

/** Something that the host page shows in a file, such as a comment: under its lines, or else above the rows. */
export interface Note {
  key: string;
  lines?: Lines;
  chars?: [start: number, end: number];
  render: () => ComponentChildren;
}

export type NotesByPath = Map<string, Note[]>;
