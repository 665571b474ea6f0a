import { useSignal } from "@preact/signals";
import { Check } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog, openDialog } from "../design/dialog";

const MAX_SHOWN = 200;

export interface Option {
  name: string;
  detail?: string;
  /** Starts a group of options. */
  heading?: string;
  current?: boolean;
  run: () => void;
}

interface Props {
  title: string;
  placeholder?: string;
  options: Option[];
  /** Makes an option of what was typed. It comes after the matches. */
  typed?: (text: string) => Option;
  empty?: string;
}

/** Asks for one of a list, which typing narrows. */
export const pick = (props: Props) => openDialog((close) => <Picker {...props} close={close} />);

function Picker({
  title,
  placeholder = "Filter",
  options,
  typed,
  empty = "Nothing matches.",
  close,
}: Props & { close: () => void }) {
  const filter = useSignal("");
  const at = useSignal(0);
  const list = useRef<HTMLDivElement>(null);
  const text = filter.value.trim();
  const shown = options
    .filter(({ name, detail }) => `${name} ${detail ?? ""}`.toLowerCase().includes(text.toLowerCase()))
    .slice(0, MAX_SHOWN);
  if (typed && text && !shown.some(({ name }) => name === text)) shown.push(typed(text));

  useEffect(() => list.current?.querySelector(".active")?.scrollIntoView({ block: "nearest" }), [at.value]);
  const choose = (option?: Option) => {
    if (!option) return;
    close();
    option.run();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) at.value = (at.value + step + shown.length) % shown.length || 0;
    else if (event.key === "Enter") choose(shown[at.value]);
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title={title} close={close} wide>
      <input
        class="field"
        data-autofocus
        aria-label={placeholder}
        placeholder={placeholder}
        onKeyDown={onKeyDown}
        onInput={(event) => {
          [filter.value, at.value] = [event.currentTarget.value, 0];
        }}
      />
      <div ref={list} class="picker">
        {shown.flatMap((option, i) => [
          option.heading && !text && <h3 key={option.heading}>{option.heading}</h3>,
          <button
            key={i}
            type="button"
            class={i === at.value ? "comment-row active" : "comment-row"}
            aria-current={option.current}
            onClick={() => choose(option)}
          >
            <span>{option.name}</span>
            <span class="grow soft">{option.detail}</span>
            {option.current && <Check />}
          </button>,
        ])}
        {!shown.length && <p class="soft">{text ? "Nothing matches." : empty}</p>}
      </div>
    </Dialog>
  );
}
