import { Check, ChevronDown, Eye } from "lucide-preact";
import { outgoing } from "../comments/store";
import { keyLabel } from "../design/keys";
import { Menu } from "../design/menu";
import { boot } from "../session/boot";
import { connection } from "../session/live";
import { saveSettings } from "../settings/store";
import { canApprove, canDecide, decide, permissionMode, primary } from "./decide";
import { showPreview } from "./preview";

const MODES: Record<string, string> = {
  acceptEdits: "Accept edits",
  auto: "Auto mode",
  default: "Ask before edits",
  bypassPermissions: "Bypass permissions",
};

export function DecisionBar() {
  if (connection.value === "connecting") return null;
  const disabled = !canDecide.value;
  const count = outgoing.value.length;
  const approves = boot.canApprove && (count === 0 || boot.carriesNotes);
  const hint = keyLabel("Mod+Enter");
  return (
    <>
      <button
        type="button"
        class={primary.value.outcome === "dismissed" ? "button" : "button quiet"}
        title="End the review without a decision. Your comments are kept for next time."
        disabled={disabled}
        onClick={() => decide("dismissed")}
      >
        Close
      </button>
      {approves && (
        <span class="joined">
          <button
            type="button"
            class={count === 0 ? "button approve" : "button"}
            title={count === 0 ? hint : `Approve, and pass your comments to ${boot.agent} as guidance`}
            disabled={!canApprove()}
            onClick={() => decide("approved")}
          >
            {count === 0 && <Check />}
            <span>Approve{count > 0 && <span class="when-roomy"> with notes</span>}</span>
          </button>
          {boot.surface === "plan" && <PermissionMenu prominent={count === 0} />}
        </span>
      )}
      {count > 0 && (
        <span class="joined">
          <button
            type="button"
            class="button primary"
            title={hint}
            disabled={disabled}
            onClick={() => decide("annotated")}
          >
            {primary.value.label}
            <span class="count">{count}</span>
          </button>
          <button type="button" class="button primary icon" aria-label="Preview" title="Preview" onClick={showPreview}>
            <Eye />
          </button>
        </span>
      )}
    </>
  );
}

function PermissionMenu({ prominent }: { prominent: boolean }) {
  const current = MODES[permissionMode.value];
  const items = () => [
    Object.entries(MODES).map(([mode, label]) => ({
      label,
      checked: mode === permissionMode.value,
      run: () => saveSettings({ permissionMode: mode }),
    })),
  ];
  return (
    <Menu
      label={`Permission mode: ${current}`}
      class={prominent ? "button approve mode" : "button mode"}
      groups={items}
    >
      <span class={prominent ? undefined : "when-wide"}>{current}</span>
      <ChevronDown />
    </Menu>
  );
}
