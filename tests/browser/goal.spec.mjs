import AxeBuilder from "@axe-core/playwright";
import { button, expect, open, ready, saved, test } from "./harness.mjs";

const interview = JSON.stringify({
  title: "Faster search",
  goalSlug: "search",
  questions: [
    { prompt: "Who is it <for>?", description: "Think of **new** users.", recommendedAnswer: "Support staff" },
    {
      id: "stores",
      prompt: "Which stores?",
      answerMode: "multi-custom",
      options: [{ label: "Orders" }, { id: "docs", label: "Documents", description: "Large" }],
      recommendedOptionIds: ["docs"],
    },
    { prompt: "By when?", answerMode: "single", options: [{ label: "May" }, { label: "June" }], required: true },
  ],
});
const card = (page, name) => page.getByRole("region", { name });
const violations = async (page) =>
  (await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze()).violations;

test("an interview survives a kill, and its answers are printed once", async ({ page, sandbox }) => {
  const start = () => sandbox.start(["setup-goal", "interview", "-", "--json"], { stdin: interview });
  const first = await start();
  await open(page, first);
  expect((await sandbox.spawn(["sessions"]).done).stdout).toContain('1. goal-setup  "Faster search"');
  for (const key of ["j", "r", "j", "1", "2"]) await page.keyboard.press(key);
  await card(page, "Which stores?").getByRole("textbox").pressSequentially("Logs & <traces>");
  await saved(page);
  await first.kill();
  await button(card(page, "Which stores?"), "Add a note").click();
  await page.keyboard.type("Typed while it was gone");

  const second = await start();
  await page.waitForURL(second.url);
  await ready(page);
  await expect(page.getByText("2 of 3 answered")).toBeVisible();
  await button(page, "Submit answers").click();
  await expect(page.getByText("Question 3 is required")).toBeVisible();
  await button(card(page, "By when?"), "Skip").click();
  await page.keyboard.press("ControlOrMeta+Enter");
  expect(await second.done).toMatchObject({
    code: 0,
    stdout:
      '{"decision":"submitted","stage":"interview","result":{"stage":"interview","title":"Faster search","goalSlug":"search","answers":[' +
      '{"questionId":"question-1","selectedOptionIds":[],"customAnswer":"","answer":"Support staff","completed":true},' +
      '{"questionId":"stores","selectedOptionIds":["option-1","docs"],"customAnswer":"Logs & <traces>",' +
      '"answer":"Orders; Documents; Logs & <traces>","completed":true,"note":"Typed while it was gone"},' +
      '{"questionId":"question-3","selectedOptionIds":[],"customAnswer":"","answer":"","completed":false,"skipped":true}]}}\n',
  });
  await expect(page.getByRole("heading", { name: "Submitted" })).toBeVisible();

  await page.waitForURL((await start()).url);
  await expect(page.getByText("0 of 3 answered")).toBeVisible();
  expect(await violations(page)).toEqual([]);
});

test("facts are accepted, reworded and removed on a phone, and Close keeps them", async ({ page, sandbox }) => {
  const facts = [
    { text: "Search is public.", accepted: true },
    { text: "It answers in 1 s.", recommendedAutomatedVerification: true },
    { text: "It needs a cluster." },
  ];
  const start = () => sandbox.start(["setup-goal", "facts", sandbox.write("facts.json", JSON.stringify({ facts }))]);
  await page.setViewportSize({ width: 390, height: 800 });
  await page.emulateMedia({ colorScheme: "dark" });
  const first = await start();
  await open(page, first);
  await expect(page.getByRole("region")).toHaveCount(2);
  await card(page, "Fact 2").getByRole("textbox").fill("It answers in 200 ms.");
  await button(card(page, "Fact 3"), "Remove").click();
  await button(card(page, "Fact 3"), "Add a comment").click();
  await page.keyboard.type("One machine");
  await button(page, "Close").click();
  expect(await first.done).toMatchObject({ code: 0, stdout: '{\n  "decision": "dismissed",\n  "stage": "facts"\n}\n' });

  const second = await start();
  await open(page, second);
  await button(page, "Accept all").click();
  await button(page, "Show 1 settled fact").click();
  await expect(page.getByRole("region")).toHaveCount(3);
  expect(await violations(page)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await button(page, "Submit facts").click();
  const result = {
    stage: "facts",
    facts: [
      { id: "fact-1", text: "Search is public.", accepted: true, removed: false, automatedVerification: false },
      {
        id: "fact-2",
        text: "It answers in 200 ms.",
        accepted: true,
        removed: false,
        automatedVerification: true,
        recommendedAutomatedVerification: true,
        previousText: "It answers in 1 s.",
      },
      {
        id: "fact-3",
        text: "It needs a cluster.",
        accepted: false,
        removed: true,
        comment: "One machine",
        automatedVerification: false,
      },
    ],
    factsMarkdown: "# Facts\n\n- Search is public.\n- It answers in 200 ms.",
  };
  expect((await second.done).stdout).toBe(
    `${JSON.stringify({ decision: "submitted", stage: "facts", result }, null, 2)}\n`,
  );
});

test("answers submitted after the command has gone can be fetched", async ({ page, sandbox }) => {
  const run = await sandbox.start(["setup-goal", "interview", "-"], { stdin: interview });
  await open(page, run);
  await page.getByRole("radio", { name: "June" }).check();
  await saved(page);
  await run.kill("SIGTERM");
  await expect(page.getByText("everything is saved")).toBeVisible();
  await button(page, "Submit answers").click();
  await expect(page.getByText("plannotator feedback d-")).toBeVisible();
  expect(JSON.parse((await sandbox.spawn(["feedback"]).done).stdout).result.answers[2].answer).toBe("June");
});
