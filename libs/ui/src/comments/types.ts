// The JSON of libs/annotation.
import type { Answer } from "../questions/types";

export type Kind = "comment" | "deletion" | "replacement" | "label" | "answer" | "edit";
export type State = "unchanged" | "changed" | "removed" | "unplaced" | "unseen";

export interface Image {
  path: string;
  name: string;
}

/** Where a comment's passage is now. */
export interface Place {
  /** Set if its file has been renamed. */
  path?: string;
  text?: string;
  startLine?: number;
  endLine?: number;
  /** In the form that the service's own page understands. */
  at?: unknown;
}

export interface Comment {
  id: string;
  kind: Kind;
  text?: string;
  replacement?: string;
  label?: string;
  images?: Image[];
  answer?: Answer;
  edit?: { from: string; to: string };
  path?: string;
  side?: string;
  /** Opaque here. It goes back to the server with every change. */
  anchor?: unknown;
  /** What the reviewer selected, until the server has made an anchor of it. */
  selection?: unknown;
  quote?: string;
  startLine?: number;
  endLine?: number;
  detail?: Record<string, unknown>;
  source?: string;
  author?: string;
  inReplyTo?: string;
  createdAt: number;
  /** Its editor is open. */
  unfinished?: boolean;
  follows?: string;

  /** The round in which it was sent. A draft has none. */
  round?: number;
  /** Its round was sent after the caller had gone. */
  undelivered?: boolean;
  resolved?: boolean;
  replies?: { author: string; text: string; createdAt: number }[];
  state?: State;
  place?: Place;
  applied?: boolean;
  diff?: string;
  /** Why the server does not accept it. */
  refusal?: string;
}

export type NewComment = Omit<Comment, "id" | "createdAt">;
