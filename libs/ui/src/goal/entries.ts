// The bundle as services/annotate/goal shows it, and what the user has entered for each item.
import { useComputed } from "@preact/signals";
import { boot } from "../session/boot";
import { marks, setMark } from "../session/marks";

export interface Question {
  key: string;
  prompt: string;
  descriptionHtml: string;
  options: { id: string; label: string; description: string }[] | null;
  multiple: boolean;
  takesText: boolean;
  recommendedAnswer: string;
  recommendedOptionIds: string[] | null;
  required: boolean;
}

export interface Reply {
  selected: string[];
  text: string;
  /** Undefined until the field is opened. */
  note?: string;
  skipped: boolean;
}

export interface Verdict {
  text: string;
  accepted: boolean;
  removed: boolean;
  comment?: string;
  automatedVerification: boolean;
}

export interface Fact extends Verdict {
  key: string;
  recommendedAutomatedVerification?: boolean;
  previousText?: string;
  settled: boolean;
}

export const bundle = boot.data as {
  stage: "interview" | "facts";
  questions: Question[];
  facts: Fact[];
  marks: Record<string, string> | null;
};

const entered = (key: string) => JSON.parse(marks.value[key] || "{}");

export const replyTo = ({ key }: Question): Reply => ({ selected: [], text: "", skipped: false, ...entered(key) });
export const verdictOn = (fact: Fact): Verdict => ({ ...fact, ...entered(fact.key) });

export function enter({ key }: Question | Fact, change: Partial<Reply> | Partial<Verdict>): void {
  setMark(key, JSON.stringify({ ...entered(key), ...change }));
}

/** Reads an entry, and draws the component again only when that one changes. */
export const useEntry = <Entry>(read: () => Entry): Entry =>
  JSON.parse(useComputed(() => JSON.stringify(read())).value);
