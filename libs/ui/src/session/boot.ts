import { byId } from "../design/mount";
import type { Settings } from "../settings/types";

/** What libs/session puts into the page. */
export interface Boot {
  surface: "plan" | "annotate" | "annotate-last" | "review" | "archive" | "goal-setup";
  label: string;
  agent: string;
  round: number;
  /** The page is framed by another, which sends its comments. */
  hosted: boolean;
  canApprove: boolean;
  carriesNotes: boolean;
  subjectKey: string;
  waitKey: string;
  startedAt: number;
  /** A path under which a tool can annotate but not decide. */
  agentPath: string;
  settings: Settings;
  /** The service's own. */
  data: unknown;
}

export const boot: Boot = JSON.parse(byId("boot").textContent ?? "");
