import type { ComponentChild, ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { boot } from "../session/boot";
import type { Outcome } from "../session/live";

interface Props {
  outcome: Outcome;
  icon: ComponentChild;
  heading: string;
  children: ComponentChildren;
}

/** Covers a page whose session is over. It cannot be closed. */
export function Curtain({ outcome, icon, heading, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.showModal();
    dialog.current?.focus();
    document.title = `${heading} · ${boot.label}`;
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`ending ${outcome}`}
      aria-label={heading}
      tabIndex={-1}
      onClose={() => dialog.current?.showModal()}
    >
      {icon}
      <h1>{heading}</h1>
      {children}
    </dialog>
  );
}
