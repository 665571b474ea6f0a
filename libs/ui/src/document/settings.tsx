// The settings that only documents have.
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { get } from "../session/api";
import { ChoiceSetting, SwitchSetting, TextSetting } from "../settings/fields";
import { saveSettings, settings } from "../settings/store";

const AUTOMATIC = "Save every approved plan here";

export function DocumentSettings() {
  const { planSave, bear, octarine } = settings.value;
  return (
    <>
      <section>
        <h3>Decided plans</h3>
        <SwitchSetting
          label="Save each to disk, with its feedback"
          value={planSave.enabled}
          save={(enabled) => saveSettings({ planSave: { enabled } })}
        />
        <TextSetting
          label="Folder"
          value={planSave.customPath}
          placeholder="plans, in the data directory"
          save={(customPath) => saveSettings({ planSave: { customPath } })}
        />
      </section>
      <Obsidian />
      <section>
        <h3>Bear</h3>
        <SwitchSetting label={AUTOMATIC} value={bear.enabled} save={(enabled) => saveSettings({ bear: { enabled } })} />
        <TextSetting
          label="Tags"
          value={bear.customTags ?? ""}
          placeholder="From the project and title"
          save={(customTags) => saveSettings({ bear: { customTags } })}
        />
        <ChoiceSetting
          label="Tags go"
          value={bear.tagPosition ?? "append"}
          choices={{ append: "At the end", prepend: "At the start" }}
          save={(tagPosition) => saveSettings({ bear: { tagPosition } })}
        />
      </section>
      <section>
        <h3>Octarine</h3>
        <SwitchSetting
          label={AUTOMATIC}
          value={octarine.enabled}
          save={(enabled) => saveSettings({ octarine: { enabled } })}
        />
        <TextSetting
          label="Workspace"
          value={octarine.workspace}
          save={(workspace) => saveSettings({ octarine: { workspace } })}
        />
        <TextSetting
          label="Folder"
          value={octarine.folder}
          placeholder="plannotator"
          save={(folder) => saveSettings({ octarine: { folder } })}
        />
      </section>
      <QuickLabels />
    </>
  );
}

function Obsidian() {
  const { obsidian } = settings.value;
  const vaults = useSignal<string[]>([]);
  useEffect(() => {
    get<{ vaults: string[] | null }>("obsidian-vaults").then(
      (found) => {
        vaults.value = found.vaults ?? [];
      },
      () => {}, // they are only suggestions
    );
  }, []);
  const save = (key: keyof typeof obsidian) => (value: string | boolean) =>
    saveSettings({ obsidian: { [key]: value } });
  return (
    <section>
      <h3>Obsidian</h3>
      <SwitchSetting label={AUTOMATIC} value={obsidian.enabled} save={save("enabled")} />
      <TextSetting
        label="Vault"
        value={obsidian.vaultPath}
        list="vaults"
        placeholder="The vault's folder"
        save={save("vaultPath")}
      />
      <datalist id="vaults">
        {vaults.value.map((vault) => (
          <option key={vault} value={vault} />
        ))}
      </datalist>
      <TextSetting label="Folder" value={obsidian.folder} placeholder="plannotator" save={save("folder")} />
      <TextSetting
        label="File name"
        value={obsidian.filenameFormat ?? ""}
        placeholder="{title} - {Mon} {D}, {YYYY} {h}-{mm}{ampm}"
        save={save("filenameFormat")}
      />
      <ChoiceSetting
        label="Between words"
        value={obsidian.filenameSeparator ?? "space"}
        choices={{ space: "A space", dash: "A dash", underscore: "An underscore" }}
        save={save("filenameSeparator")}
      />
    </section>
  );
}

function QuickLabels() {
  const labels = settings.value.quickLabels;
  const field = (index: number, part: "text" | "tip", name: string) => (
    <input
      class="field"
      aria-label={`${name} ${index + 1}`}
      defaultValue={labels[index]?.[part]}
      onChange={({ currentTarget }) =>
        saveSettings({
          quickLabels: labels.map((each, i) => (i === index ? { ...each, [part]: currentTarget.value } : each)),
        })
      }
    />
  );
  return (
    <section>
      <h3>Quick labels, and what each tells the agent</h3>
      {labels.map((_, index) => (
        <div key={index} class="setting">
          {field(index, "text", "Label")}
          {field(index, "tip", "Instruction")}
        </div>
      ))}
    </section>
  );
}
