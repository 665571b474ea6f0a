import { Dialog, openDialog } from "../design/dialog";
import type { Row } from "../diff/api";
import { get } from "../session/api";
import { openInEditor } from "./workspace";

/** Shows the lines around one line of a file that is not in the diff. */
export async function showExcerpt(path: string, line: number): Promise<void> {
  const { rows } = await get<{ rows: Row[] }>("peek", { path, line: String(line) });
  const footer = (
    <button type="button" class="button" onClick={() => openInEditor(path, line)}>
      Open in editor
    </button>
  );
  openDialog((close) => (
    <Dialog title={`${path}:${line}`} close={close} footer={footer} wide>
      <div class="diff-rows split">
        {rows.map((row) => (
          <div
            key={row.new}
            class={row.new === line ? "diff-row selected" : "diff-row"}
            dangerouslySetInnerHTML={{ __html: row.html }}
          />
        ))}
      </div>
    </Dialog>
  ));
}
