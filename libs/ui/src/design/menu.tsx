import { computePosition, flip, offset, shift } from "@floating-ui/dom";
import { useSignal } from "@preact/signals";
import { Check } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface MenuItem {
  label: string;
  run: () => void;
  hint?: string;
  checked?: boolean;
}

interface Props {
  label: string;
  class?: string;
  /** Each inner list is a group. It is called when the menu opens. */
  groups: () => MenuItem[][];
  children: ComponentChildren;
}

/** A button that opens a list of actions. */
export function Menu({ label, class: classes = "button quiet icon", groups, children }: Props) {
  const open = useSignal(false);
  const button = useRef<HTMLButtonElement>(null);
  return (
    <>
      <button
        ref={button}
        type="button"
        class={classes}
        aria-label={label}
        title={label}
        aria-haspopup="menu"
        aria-expanded={open.value}
        onClick={() => {
          open.value = !open.value;
        }}
      >
        {children}
      </button>
      {open.value && button.current && (
        <List
          owner={button.current}
          groups={groups()}
          close={() => {
            open.value = false;
          }}
        />
      )}
    </>
  );
}

function List({ owner, groups, close }: { owner: HTMLElement; groups: MenuItem[][]; close: () => void }) {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = list.current;
    if (!element) return;
    element.showPopover();
    const middleware = [offset(4), flip(), shift({ padding: 8 })];
    computePosition(owner, element, { placement: "bottom-end", strategy: "fixed", middleware }).then(({ x, y }) => {
      Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
    });
    element.querySelector("button")?.focus({ preventScroll: true });
    const dismiss = ({ target }: Event) => {
      if (target instanceof Node && !element.contains(target) && !owner.contains(target)) close();
    };
    addEventListener("pointerdown", dismiss);
    return () => removeEventListener("pointerdown", dismiss);
  }, []);

  const leave = () => {
    owner.focus({ preventScroll: true });
    close();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    event.stopPropagation();
    const items = [...(list.current?.querySelectorAll("button") ?? [])];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape" || event.key === "Tab") leave();
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(event.target as HTMLButtonElement) + step) % items.length)?.focus();
  };
  return (
    <div ref={list} class="menu" role="menu" popover="manual" onKeyDown={onKeyDown}>
      {groups
        .filter((group) => group.length > 0)
        .flatMap((group, index) => [
          index > 0 && <hr key={index} />,
          ...group.map((item) => (
            <button
              key={item.label}
              type="button"
              {...(item.checked === undefined
                ? { role: "menuitem" }
                : { role: "menuitemradio", "aria-checked": item.checked })}
              onClick={() => {
                leave();
                item.run();
              }}
            >
              <span class="grow">{item.label}</span>
              {item.checked && <Check />}
              {item.hint && <kbd>{item.hint}</kbd>}
            </button>
          )),
        ])}
    </div>
  );
}
