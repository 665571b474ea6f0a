import { useSignal } from "@preact/signals";
import { outgoing } from "../comments/store";
import { Dialog, openDialog } from "../design/dialog";
import { copyAndSay, toastError } from "../design/toast";
import { get } from "../session/api";
import { boot } from "../session/boot";
import { settle } from "../session/outbox";
import { canDecide, decide, primary } from "./decide";

/** The server's own wording of each decision. copy also names what was reviewed. */
interface Preview {
  feedback: string;
  approval: string;
  copy: string;
}

async function withPreview(use: (preview: Preview) => void): Promise<void> {
  try {
    await settle();
    use(await get<Preview>("preview"));
  } catch (error) {
    toastError(error);
  }
}

export const copyFeedback = () => withPreview((preview) => copyAndSay(preview.copy, "Feedback"));

export const showPreview = () =>
  withPreview((preview) => openDialog((close) => <PreviewDialog preview={preview} close={close} />));

function PreviewDialog({ preview, close }: { preview: Preview; close: () => void }) {
  const approving = useSignal(false);
  const hasComments = outgoing.value.length > 0;
  const tab = (label: string, value: boolean) => (
    <button
      type="button"
      class="button quiet"
      aria-pressed={approving.value === value}
      onClick={() => {
        approving.value = value;
      }}
    >
      {label}
    </button>
  );
  const footer = hasComments && (
    <>
      {boot.canApprove && boot.carriesNotes && [tab("As feedback", false), tab("As notes on an approval", true)]}
      <span class="grow" />
      <button
        type="button"
        class="button"
        onClick={() => copyAndSay(approving.value ? preview.approval : preview.copy, "Feedback")}
      >
        Copy
      </button>
      <button
        type="button"
        class={approving.value ? "button approve" : "button primary"}
        disabled={!canDecide.value}
        onClick={() => {
          close();
          decide(approving.value ? "approved" : "annotated");
        }}
      >
        {approving.value ? "Approve with notes" : primary.value.label}
      </button>
    </>
  );
  return (
    <Dialog title={`What ${boot.agent} will get`} close={close} footer={footer} wide>
      {hasComments ? (
        <pre class="preview">{approving.value ? preview.approval : preview.feedback}</pre>
      ) : (
        <p class="soft">Nothing yet. Add a comment, and it shows here.</p>
      )}
    </Dialog>
  );
}
