import { Inbox, Keyboard, Scale, Settings } from "lucide-preact";
import { showShortcuts } from "../design/keys";
import { toastError } from "../design/toast";
import { grouped } from "../design/words";
import { post, update } from "./api";
import { go, linkTo, place, project, showProject } from "./place";
import { drawn, latest } from "./rows";

const Count = ({ of }: { of: number }) => (of > 0 ? <span class="count">{grouped(of)}</span> : null);

export function Sidebar() {
  const projects = latest.value?.projects ?? [];
  const { decisions, settings } = place.value;
  const showAll = () => {
    go({});
    showProject("");
  };
  return (
    <nav class="sidebar" aria-label="Inbox">
      <button
        type="button"
        aria-current={!project.value && decisions === undefined && settings === undefined}
        onClick={showAll}
      >
        <Inbox />
        <span class="grow">Inbox</span>
        <Count of={projects.reduce((sum, each) => sum + each.unread, 0)} />
      </button>
      <a href={linkTo({ decisions: project.value })} aria-current={decisions !== undefined}>
        <Scale />
        Decisions
      </a>
      <a href={linkTo({ settings: "" })} aria-current={settings !== undefined}>
        <Settings />
        Settings
      </a>
      {projects.length > 0 && <h2>Projects</h2>}
      <div class="projects">
        {drawn(projects).map(({ id, name, root, unread }) => (
          <button
            key={id}
            type="button"
            title={root}
            aria-current={project.value === id}
            onClick={() => showProject(id)}
          >
            <span class="grow line">{name}</span>
            <Count of={unread} />
          </button>
        ))}
      </div>
      {update.value && (
        <p class="update">
          A new version is ready
          <button
            type="button"
            class="button small primary"
            title={update.value.version}
            onClick={() => post("restart").catch(toastError)}
          >
            Restart
          </button>
        </p>
      )}
      <button type="button" class="keys" onClick={showShortcuts}>
        <Keyboard />
        Keyboard shortcuts
      </button>
    </nav>
  );
}
