import fs from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { button, comment, expect, highlighted, open, send, test } from "./harness.mjs";

const rows = (page) => page.getByRole("navigation", { name: "Plans" }).getByRole("link");
const feedback = (page) => page.getByRole("complementary", { name: "Feedback" });

async function openArchive(page, sandbox, ...flags) {
  const run = await sandbox.start(["archive", ...flags]);
  await page.goto(run.url);
  await expect(button(page, "Done")).toBeEnabled();
  return run;
}

test("a decided plan is in the archive with its feedback, and Done prints nothing", async ({ page, sandbox }) => {
  const empty = await openArchive(page, sandbox);
  await expect(page.getByRole("heading", { name: "No saved plans yet" })).toBeVisible();
  await empty.api("done", {});
  await expect(page.getByRole("heading", { name: "Archive closed" })).toBeVisible();

  const plan = await sandbox.plan("# Café <cache>\n\nRetry forever.\n\n---\n\n- [ ] Ship it\n");
  await open(page, plan);
  await comment(page, "Retry forever", "Bound this");
  expect(await plan.api("archive/plans")).toEqual({ plans: [] });
  await send(page);
  await plan.done;

  const run = await openArchive(page, sandbox);
  await expect(rows(page)).toHaveText([/^Café <cache>Denied/]);
  await expect(feedback(page)).toContainText("Bound this");
  await expect(page.getByRole("article")).not.toContainText("Bound this");
  await expect(page.getByRole("article").getByRole("checkbox")).toBeDisabled();
  expect((await sandbox.spawn(["sessions"]).done).stdout).toContain("1. archive");
  expect(await run.api("feedback", { feedback: "x" })).toEqual({ error: "this page takes no comments" });
  await button(page, "Done").click();
  expect(await run.done).toMatchObject({ code: 0, stdout: "" });
});

test("searching, filtering and paging through a folder by keyboard", async ({ page, sandbox }) => {
  for (let i = 10; i < 99; i++) sandbox.write(`old/step-${i}-20${i}-01-01-approved.md`, `# Step ${i}\n\nRoutine.\n`);
  const long = "A paragraph of filler.\n\n".repeat(3000);
  sandbox.write(
    "old/2005-01-01-queue-denied.md",
    `# Queue\n\n${long}A rare C++ word.\n\n${long}The end.\n\n---\n\nToo slow`,
  );
  await page.emulateMedia({ colorScheme: "dark" });
  const run = await openArchive(page, sandbox, "--folder", "old");
  await expect(page.getByRole("heading", { name: "Step 98" })).toBeVisible();
  await page.keyboard.press("j");
  await expect(page.getByRole("heading", { name: "Step 97" })).toBeVisible();
  await expect(async () => {
    await rows(page).last().scrollIntoViewIfNeeded();
    expect(await rows(page).count()).toBe(90);
  }).toPass({ intervals: [50] });

  await page.keyboard.press("/");
  await page.keyboard.type('slow "rare c++"');
  await page.keyboard.press("Enter");
  await expect(rows(page)).toHaveText([/^QueueDenied.*A rare C\+\+ word/]);
  await expect(page.getByRole("article").getByText("A rare C++ word.")).toBeInViewport();
  expect(await highlighted(page, "found")).toEqual(["rare C++", "slow"]);
  await button(page, "Approved").click();
  await expect(page.getByText("No plan matches")).toBeVisible();

  await page.reload();
  await expect(feedback(page)).toContainText("Too slow");
  await page.locator("article .chunk").last().scrollIntoViewIfNeeded();
  await expect(page.getByText("The end.")).toBeAttached();
  await page.keyboard.press("ControlOrMeta+Enter");
  expect(await run.done).toMatchObject({ code: 0, stdout: "" });
});

test("a phone shows the list or the plan, and the page outlives its command", async ({ page, sandbox }) => {
  sandbox.write("../data/config.json", JSON.stringify({ planSave: { customPath: "~/kept" } }));
  sandbox.write("../kept/100% #1-2026-01-02-approved.md", "# First\n\nText.\n");
  await page.setViewportSize({ width: 390, height: 800 });
  const run = await openArchive(page, sandbox);
  expect((await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze()).violations).toEqual([]);
  await rows(page).click();
  await expect(feedback(page)).toContainText("None was given");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(page, "Back to the list").click();
  await expect(rows(page)).toBeVisible();

  await expect.poll(() => fs.readdirSync(path.join(sandbox.data, "sessions")).join()).toContain(".resume");
  await run.kill();
  await expect
    .poll(() => run.api("archive/plans").catch(() => ({})))
    .toMatchObject({ plans: [{ status: "approved" }] });
  expect(await sandbox.spawn(["archive", "--folder", "typo"]).done).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("typo does not exist"),
  });
});
