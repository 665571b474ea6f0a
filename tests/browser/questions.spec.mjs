import { button, caseFile, expect, open, openMarkdown, saved, send, test } from "./harness.mjs";

const card = (page, prompt) => page.getByRole("group", { name: prompt });

test("answers survive a reload and reach the agent", async ({ page, sandbox }) => {
  const run = await openMarkdown(page, sandbox, caseFile("showcase.md"));
  const [single, multi, text] = ["losing versions", "platforms", "signs off"].map((prompt) => card(page, prompt));
  await single.getByText("On the device").click();
  await single.getByRole("button", { name: "Add note" }).click();
  await page.keyboard.type("cap it at 30 days");
  await multi.getByRole("checkbox", { name: "iOS" }).press("Space");
  await multi.getByRole("textbox", { name: "Other answer" }).pressSequentially("Linux");
  await text.getByRole("button", { name: "Use recommendation" }).click();
  await page.reload();
  await expect(single.getByRole("radio", { name: "On the device" })).toBeChecked();
  await expect(single.getByRole("textbox", { name: "Note" })).toHaveValue("cap it at 30 days");

  await send(page);
  const { stdout: feedback } = await run.done;
  expect(feedback).toContain("3 of 3 questions answered.");
  expect(feedback).toContain("(line 37)\nAnswer: On the device (your recommendation)\nNote: cap it at 30 days\n");
  expect(feedback).toContain("Answer:\n- Web\n- iOS\n- Other: Linux\n");
  expect(feedback).toContain("Answer (your recommendation):\n> The storage team\n");
});

test("words set aside for a choice come back, and an answer can be cleared or skipped", async ({ page, sandbox }) => {
  const run = await openMarkdown(
    page,
    sandbox,
    ":::question\nWhich cache?\n- Memory\n- Disk\n:::\n\n:::question\nWho?\n:::",
  );
  const question = card(page, "Which cache?");
  const radio = (name) => question.getByRole("radio", { name });
  const other = question.getByRole("textbox", { name: "Other answer" });
  await other.fill("Redis");
  await expect(radio("Other")).toBeChecked();
  await radio("Disk").click();
  await expect(radio("Other")).not.toBeChecked();
  await expect(other).toHaveValue("Redis");
  await radio("Other").click();
  await expect(radio("Disk")).not.toBeChecked();
  await question.getByRole("button", { name: "Clear" }).click();
  await expect(question.locator(":checked")).toHaveCount(0);
  await question.getByRole("button", { name: "Skip" }).click();
  await send(page);
  expect((await run.done).stdout).toContain(
    "### Q1. Which cache? (line 2)\nSkipped\n\n### Unanswered\n- Q2. Who? (line 8)",
  );
});

test("an overlong answer is kept through a reload, and sent only once it is shortened", async ({ page, sandbox }) => {
  const run = await openMarkdown(page, sandbox, ":::question\nWho?\n:::");
  const field = page.getByRole("textbox", { name: "Your answer" });
  await field.fill("a".repeat(4003));
  await expect(card(page, "Who?").getByRole("alert")).toContainText("3 over the limit");
  await saved(page);
  await page.reload();
  await expect(field).toHaveValue("a".repeat(4003));
  await send(page);
  await expect(page.getByText('the answer to "Who?" has 4003 characters; the limit is 4000')).toBeVisible();
  await field.fill("a".repeat(4000));
  await send(page);
  expect((await run.done).stdout).toContain(`> ${"a".repeat(4000)}\n`);
});

test("an answer of white space alone is none, and does not stand in the way of an approval", async ({
  page,
  sandbox,
}) => {
  const run = await sandbox.plan("# Cache\n\n:::question-text\nWho signs off?\n:::\n");
  await open(page, run);
  const field = card(page, "Who signs off?").getByRole("textbox");
  await field.pressSequentially("  ");
  await saved(page);
  await expect(field).toHaveValue("  ");
  await button(page, /^Approve/).click();
  await expect(page.getByRole("heading", { name: "Approved" })).toBeVisible();
  expect((await run.answer()).behavior).toBe("allow");
});
