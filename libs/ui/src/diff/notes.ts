import type { ComponentChildren } from "preact";
import type { Lines } from "./api";

/** Something that the host page shows in a file, such as a comment: under its lines, or else above the rows. */
export interface Note {
  key: string;
  lines?: Lines;
  chars?: [start: number, end: number];
  /** The reader is at this note, so it is shown at once, however crowded its place. */
  wanted?: () => boolean;
  render: () => ComponentChildren;
}

export type NotesByPath = Map<string, Note[]>;
