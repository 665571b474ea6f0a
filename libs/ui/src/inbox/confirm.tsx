import { Dialog, openDialog } from "../design/dialog";
import { toastError } from "../design/toast";

/** Asks before something that cannot be undone. */
export function confirmThen(title: string, consequence: string, verb: string, run: () => Promise<unknown>): void {
  openDialog((close) => (
    <Dialog
      title={title}
      close={close}
      footer={
        <>
          <span class="grow" />
          <button type="button" class="button" data-autofocus onClick={close}>
            Cancel
          </button>
          <button type="button" class="button primary" onClick={() => run().catch(toastError).finally(close)}>
            {verb}
          </button>
        </>
      }
    >
      <p>{consequence}</p>
    </Dialog>
  ));
}
