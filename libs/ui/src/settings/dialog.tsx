import type { ComponentChild } from "preact";
import { Dialog, openDialog } from "../design/dialog";
import { ChoiceSetting, TextSetting } from "./fields";
import { saveSettings, settings } from "./store";

export function showSettings(pageSections?: () => ComponentChild): void {
  openDialog((close) => <SettingsDialog close={close} pageSections={pageSections} />);
}

function SettingsDialog({ close, pageSections }: { close: () => void; pageSections?: () => ComponentChild }) {
  const { theme, displayName } = settings.value;
  const saveAndClose = () => {
    (document.activeElement as HTMLElement | null)?.blur(); // a field saves as it loses the focus
    close();
  };
  return (
    <Dialog title="Settings" close={saveAndClose}>
      <div class="settings">
        <section>
          <ChoiceSetting
            label="Theme"
            value={theme.mode}
            choices={{ system: "Follow the system", light: "Light", dark: "Dark" }}
            save={(mode) => saveSettings({ theme: { mode } })}
          />
          <TextSetting label="Your name" value={displayName} save={(name) => saveSettings({ displayName: name })} />
        </section>
        {pageSections?.()}
      </div>
    </Dialog>
  );
}
