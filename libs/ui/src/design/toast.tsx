import { signal } from "@preact/signals";
import { copyText } from "./clipboard";
import { messageOf } from "./words";

interface Toast {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

const shown = signal<Toast | undefined>(undefined);
let timer = 0;

/** Says something briefly at the foot of the page. */
export function toast(text: string, options: Omit<Toast, "text"> = {}): void {
  shown.value = { text, ...options };
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, options.isError || options.action ? 8000 : 3000);
}

export const toastError = (error: unknown) => toast(messageOf(error), { isError: true });

export async function copyAndSay(text: string, what: string): Promise<void> {
  if (await copyText(text)) toast(`${what} copied`);
  else toastError("The browser did not allow copying.");
}

function dismiss() {
  shown.value = undefined;
}

export function Toasts() {
  const current = shown.value;
  return (
    <div role="status">
      {current && (
        <div
          key={current}
          class={current.isError ? "toast row error" : "toast row"}
          popover="manual"
          ref={(element) => queueMicrotask(() => element?.isConnected && element.togglePopover(true))}
        >
          <span>{current.text}</span>
          {current.action && (
            <button
              type="button"
              class="button small"
              onClick={() => {
                dismiss();
                current.action?.run();
              }}
            >
              {current.action.label}
            </button>
          )}
        </div>
      )}
    </div>
  );
}
