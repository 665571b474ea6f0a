// The JSON of libs/question.

export type Kind = "single" | "multi" | "text";

export interface Link {
  text: string;
  target: string;
  image?: boolean;
}

export interface Choice {
  label: string;
  description?: string;
  recommended?: boolean;
  settled?: boolean;
  picture?: Link;
}

export interface Question {
  key: string;
  kind: Kind;
  prompt: string;
  line: number;
  context?: string;
  choices: Choice[];
  recommendation?: string;
  /** A recommendation that names no choice, offered as one more answer. */
  suggested?: string;
  stakes?: string;
  why?: string;
  shows?: Link;
  irreversible?: boolean;
  irreversibleWhy?: string;
  stopped?: string;
  holdsUp?: string[];
  decisionOnAnswer?: boolean;
  decision?: Link;
}

export interface Answer {
  v: 1;
  key: string;
  kind: Kind;
  prompt: string;
  selected: string[] | null;
  other?: string;
  text?: string;
  note?: string;
  skipped?: boolean;
  sourceLine?: number;
}

/** In characters. The server refuses to send more. */
export const LIMITS = { other: 2000, note: 2000, text: 4000 } as const;
