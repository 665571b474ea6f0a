// The JSON of services/inbox/window.
import type { Answer, Question } from "../questions/types";

export interface Project {
  id: string;
  name: string;
  root?: string;
}

export interface Row {
  thread_id: string;
  project: Project;
  agent: string;
  subject: string | null;
  last_at: string;
  last_author: "agent" | "person";
  message_count: number;
  resolved_at: string | null;
  questions: { open: number; picked: number; holds_up: string[]; prompt: string | null };
  unread: boolean;
  unseen: number;
  sent: { checked_at: string | null } | null;
}

export interface List {
  projects: (Project & { threads: number; unread: number })[];
  sections: { id: string; label: string; threads: Row[]; total: number }[];
  newest: Row | null;
  asking: Row | null;
}

export interface Wording {
  text: string | null;
  reason: string | null;
}

export interface StoredQuestion {
  message_id: string;
  key: string;
  state: "open" | "picked" | "sent" | "closed";
  answer: Answer | null;
  revision: number;
  decision_on_answer: boolean;
  decision_recording?: boolean;
  decision_draft?: Wording;
  decision_id: string | null;
}

export interface Card {
  question: Question;
  stored: StoredQuestion;
  lead: string;
  tail: string;
  wording: Wording;
}

export interface File {
  id: string;
  name: string;
  path: string;
  state: "unchanged" | "changed" | "missing";
  annotations: number;
  sent_annotations: number;
}

export interface Message {
  id: string;
  by_person: boolean;
  /** Who wrote it, or whom it is for. */
  agent: string;
  session: string | null;
  at: string;
  received_at: string | null;
  html: string;
  cards: Card[];
  files: File[];
}

export interface Thread {
  id: string;
  project: Project;
  subject: string | null;
  name: string | null;
  resolved: boolean;
  messages: Message[];
  folded: number;
  annotations: number;
}

export interface Decision {
  id: string;
  project_id: string;
  text: string;
  reason: string | null;
  state: "current" | "replaced" | "retired";
  version: number;
  created_at: string;
  replacement_id: string | null;
  source: { kind: string; thread_id: string | null; agent: { name: string | null; host: string | null } | null };
}

export interface Notifications {
  enabled: boolean;
  dismissed: boolean;
  allowedOrigin: string;
}

export interface Settings {
  inboxTool: Record<string, boolean>;
  inboxToolLocked: boolean;
  inboxNotifications: Notifications | null;
  clients: { name: string; how: string; text: string; link?: string }[];
  mcpUrl: string;
}
