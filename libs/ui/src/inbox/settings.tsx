import { useSignal } from "@preact/signals";
import { ChevronDown, ChevronRight } from "lucide-preact";
import { SwitchSetting } from "../settings/fields";
import { post, useRead, withQuery } from "./api";
import { confirmThen } from "./confirm";
import { Connect } from "./connect";
import { notifies, setNotifications } from "./notifications";
import { project } from "./place";
import { saveSettings, settings } from "./preferences";
import { rearrange } from "./rows";

interface Usage {
  id: string;
  name: string;
  bytes: number;
}

const HOSTS = { "claude-code": "Claude Code", pi: "Pi", opencode: "OpenCode" };

const sizeOf = (bytes: number) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`);

export function SettingsPage() {
  const { inboxTool, inboxToolLocked } = settings.value ?? {};
  return (
    <main class="page scrolls">
      <h1>Settings</h1>
      <h2>The inbox tool</h2>
      <p class="soft">
        {inboxToolLocked
          ? "PLANNOTATOR_INBOX_TOOL decides for every host."
          : "Which hosts give their agent the plannotator_inbox tool. A change counts from the next session."}
      </p>
      <fieldset aria-label="The inbox tool" disabled={inboxToolLocked}>
        {Object.entries(HOSTS).map(([host, label]) => (
          <SwitchSetting
            key={host}
            label={label}
            value={Boolean(inboxTool?.[host])}
            save={(on) => saveSettings({ inboxTool: { [host]: on } })}
          />
        ))}
      </fieldset>
      <h2>Notifications</h2>
      <SwitchSetting
        label="Notify me of new questions while this tab is in the background"
        value={notifies()}
        save={setNotifications}
      />
      <h2>Connect an agent</h2>
      <Connect />
      <h2>Disk use</h2>
      <UsageList parent="" />
    </main>
  );
}

/** The projects or, given one as parent, its threads. */
function UsageList({ parent }: { parent: string }) {
  const { data, error } = useRead<{ usage: Usage[] }>(withQuery("usage", { project: parent }));
  const open = useSignal("");
  const kind = parent ? "thread" : "project";
  const lost = parent
    ? "Its messages and sent files are deleted. Its decisions stay."
    : "Its threads, sent files and decisions are deleted.";
  const remove = ({ id, name }: Usage) =>
    confirmThen(`Delete “${name}”?`, `${lost} This cannot be undone.`, `Delete ${kind}`, async () => {
      await post(`${kind}s/${id}/delete`);
      if (project.peek() === id) project.value = "";
      await rearrange();
    });
  if (error || data?.usage.length === 0) return <p class="soft">{error ?? "Nothing is stored."}</p>;
  return (
    <ul class="usage">
      {data?.usage.map((each) => (
        <li key={each.id}>
          <div class="row">
            {!parent && (
              <button
                type="button"
                class="button quiet small icon"
                aria-label={`Threads of ${each.name}`}
                aria-expanded={open.value === each.id}
                onClick={() => (open.value = open.value === each.id ? "" : each.id)}
              >
                {open.value === each.id ? <ChevronDown /> : <ChevronRight />}
              </button>
            )}
            <span class="grow line">{each.name}</span>
            <span class="soft">{sizeOf(each.bytes)}</span>
            <button type="button" class="button small" onClick={() => remove(each)}>
              Delete {kind}
            </button>
          </div>
          {open.value === each.id && <UsageList parent={each.id} />}
        </li>
      ))}
    </ul>
  );
}
