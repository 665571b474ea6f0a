// What the two forms share.
import { useRef } from "preact/hooks";
import { byId } from "../design/mount";

interface RemarkProps {
  label: string;
  value: string | undefined;
  onChange: (value: string) => void;
}

/** A button that turns into a field for words on the side. */
export function Remark({ label, value, onChange }: RemarkProps) {
  const asked = useRef(false);
  if (value === undefined) {
    const open = () => {
      asked.current = true;
      onChange("");
    };
    return (
      <button type="button" class="button quiet small" onClick={open}>
        Add a {label.toLowerCase()}
      </button>
    );
  }
  const focusOnce = (field: HTMLTextAreaElement | null) => {
    if (!field || !asked.current) return;
    asked.current = false;
    queueMicrotask(() => field.focus());
  };
  return (
    <label class="question-note">
      <span>{label}</span>
      <textarea ref={focusOnce} class="field" value={value} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

const cards = () => [...byId("items").querySelectorAll<HTMLElement>(".question")];

export function focusCard(card: HTMLElement | undefined): void {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
}

/** The position in the bundle of the item that has the focus, or -1. */
export const focusedIndex = () =>
  Number(document.activeElement?.closest<HTMLElement>(".question")?.dataset.index ?? -1);

export function stepCard(by: 1 | -1): void {
  const all = cards();
  const current = all.findIndex((card) => card.contains(document.activeElement));
  focusCard(all[current < 0 ? 0 : current + by]);
}

export const leaveField = () => focusCard(cards().find((card) => card.contains(document.activeElement)));
