import fs from "node:fs";
import path from "node:path";
import { test as base, binary, button, comment, expect, open, ready, send } from "../browser/harness.mjs";
import { startClaude } from "./claude.mjs";

const test = base.extend({
  claude: async ({ sandbox }, use) => {
    const claude = await startClaude(sandbox, `"${binary}"`);
    await use(claude);
    await claude.stop();
  },
});

const plan = "# Add a cache\n\nKeep entries for ten minutes.\n\nFlush on every deploy.\n";
const revisedPlan = `# Cache the prices

Keep entries for one hour.

Flush on every deploy.

:::question
Where should entries live?

- [ ] In memory
- [ ] In Redis
:::
`;

async function review({ claude, page, sandbox }, text) {
  await claude.propose(await claude.model.nextTurn(), text);
  await expect.poll(() => sandbox.opened()).toHaveLength(1);
  await open(page, { url: sandbox.opened()[0] });
}

async function approve(page, mode) {
  await button(page, /^Permission mode/).click();
  await page.locator(".menu").getByText(mode).click();
  await button(page, "Approve with notes").click();
}

const promptedTools = (claude) => claude.prompts().map(({ request }) => request.tool_name);

test("feedback, a revision in the same tab, and an approval with a note and an answer", async ({
  claude,
  page,
  sandbox,
}) => {
  await review({ claude, page, sandbox }, plan);
  await comment(page, "Keep entries for ten minutes.", "Make it an hour.");
  await send(page);

  const refused = await claude.model.nextTurn();
  expect(refused.toolResult.isError).toBe(true);
  expect(refused.toolResult.text).toContain("Keep entries for ten minutes.");
  expect(refused.toolResult.text).toContain("Make it an hour.");

  await claude.propose(refused, revisedPlan);
  await expect(page.getByText("Where should entries live?").first()).toBeVisible();
  await ready(page);
  await page.getByRole("radio", { name: "In Redis" }).check();
  await comment(page, "Flush on every deploy.", "Staging too.");
  await approve(page, "Accept edits");

  const approved = await claude.model.nextTurn();
  expect(sandbox.opened()).toHaveLength(1);
  expect(approved.toolResult.isError).toBe(false);
  expect(approved.toolResult.text).toContain("User has approved your plan");
  expect(approved.toolResult.text).toContain("Keep entries for one hour.");
  expect(approved.toolResult.text).toContain("Staging too.");
  expect(approved.toolResult.text).toMatch(/Answers to your questions.*Where should entries live\?.*In Redis/s);
  expect(approved.toolResult.text).not.toContain("Make it an hour.");

  const file = path.join(sandbox.dir, "cache.go");
  approved.useTool("Write", { file_path: file, content: "package shop\n" });
  await claude.model.nextTurn();
  expect(fs.readFileSync(file, "utf8")).toBe("package shop\n");
});

test("a note reaches the model though the plan is cut short, and edits can be made to ask", async ({
  claude,
  page,
  sandbox,
}) => {
  const steps = Array.from({ length: 1500 }, (_, n) => `Step ${n} warms one more shard of the cache.\n`);
  const long = [plan, ...steps].join("\n");
  expect(long.length).toBeGreaterThan(50_000);
  await review({ claude, page, sandbox }, long);
  await comment(page, "Flush on every deploy.", "Staging too.");
  await approve(page, "Ask before edits");

  const approved = await claude.model.nextTurn();
  expect(approved.toolResult.text).toContain("User has approved your plan");
  expect(approved.toolResult.text).not.toContain("Step 1499");
  expect(approved.toolResult.text).toContain("Staging too.");

  approved.useTool("Write", { file_path: path.join(sandbox.dir, "cache.go"), content: "package shop\n" });
  await expect.poll(() => promptedTools(claude)).toEqual(["Write"]);
});

test("Close leaves the decision to Claude Code's own prompt", async ({ claude, page, sandbox }) => {
  await review({ claude, page, sandbox }, plan);
  await button(page, "Close").click();
  await expect
    .poll(() => claude.events.find(({ subtype }) => subtype === "hook_response"))
    .toMatchObject({ stdout: "", exit_code: 0 });

  expect(promptedTools(claude)).toEqual(["ExitPlanMode"]);
  claude.answerPrompt(claude.prompts()[0], { behavior: "deny", message: "Answered in the terminal." });
  expect((await claude.model.nextTurn()).toolResult).toEqual({ text: "Answered in the terminal.", isError: true });
});
