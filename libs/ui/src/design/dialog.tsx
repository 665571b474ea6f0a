import { X } from "lucide-preact";
import type { ComponentChild, ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { mount } from "./mount";

interface Props {
  title: string;
  close: () => void;
  wide?: boolean;
  children: ComponentChildren;
  footer?: ComponentChildren;
}

/** A modal dialog. Escape, its close button and a click outside all call close. */
export function Dialog({ title, close, wide, children, footer }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    (element?.querySelector<HTMLElement>("[data-autofocus]") ?? element)?.focus();
    return () => element?.close(); // gives the focus back
  }, []);
  return (
    <dialog
      ref={dialog}
      class={wide ? "dialog wide" : "dialog"}
      aria-label={title}
      tabIndex={-1}
      onCancel={close}
      onMouseDown={(event) => event.target === dialog.current && close()}
    >
      <header class="row">
        <h2 class="grow">{title}</h2>
        <button type="button" class="button quiet icon" aria-label="Close dialog" onClick={close}>
          <X />
        </button>
      </header>
      <div class="dialog-body">{children}</div>
      {footer && <footer class="row">{footer}</footer>}
    </dialog>
  );
}

/** Shows what content returns until it calls close. */
export function openDialog(content: (close: () => void) => ComponentChild): void {
  const close = mount(
    "overlays",
    content(() => close()),
  );
}
