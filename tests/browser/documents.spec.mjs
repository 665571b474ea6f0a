// Files, several files, folders and messages, each from the command to its exact output.
import fs from "node:fs";
import path from "node:path";
import AxeBuilder from "@axe-core/playwright";
import {
  button,
  comment,
  expect,
  highlighted,
  open,
  printed,
  REPLY_HINT,
  ready,
  saved,
  send,
  test,
} from "./harness.mjs";

const row = (page, name) => page.getByRole("treeitem", { name });
const heading = (page, name) => page.getByRole("heading", { name });

async function say(page, control, words) {
  await button(page, control).click();
  await page.keyboard.type(words);
  await page.keyboard.press("ControlOrMeta+Enter");
}

test("a data file is shown as its lines, whatever the case of its extension", async ({ page, sandbox }) => {
  sandbox.write("Deploy.YAML", "# not a heading\nreplicas: 1\nimage: <b>shop</b>\n");
  const run = await sandbox.start(["annotate", "look", "at", "Deploy.YAML,", "please"]);
  await open(page, run);
  await expect(page.locator("#document")).toContainText("# not a heading");
  await expect(page.locator("#document")).toContainText("<b>shop</b>");
  await comment(page, "replicas", "Run three");
  await send(page);
  expect(await printed(run)).toBe(`# File Feedback

The reviewer left 1 comment on this file.

## 1. (line 2) Feedback on: "replicas"
> Run three

Comment id: \`ID\`

---

${REPLY_HINT}
`);
});

test("several files get one decision, in the order given, with what they link to", async ({ page, sandbox }) => {
  const spec = sandbox.write("spec.md", "# Spec\n\nShip on Friday. See [the risks](risks.md) and `src/pay.go:2`.\n");
  const notes = sandbox.write("a/notes.txt", "first\nsecond thoughts\n");
  const risks = sandbox.write("risks.md", "# Risks\n\nNone known.\n");
  const code = sandbox.write("src/pay.go", "package pay\nconst retries = 9\n");
  const readyFile = path.join(sandbox.root, "ready");
  const run = await sandbox.start(["annotate", "spec.md", "a/notes.txt"], {
    env: { PLANNOTATOR_READY_FILE: readyFile },
  });
  await open(page, run);
  expect(JSON.parse(fs.readFileSync(readyFile, "utf8")).target).toEqual([spec, notes]);

  await row(page, "notes.txt").click();
  await comment(page, "second", "Which ones?");
  await say(page, "Comment on this file", "Merge this into the spec");
  await say(page, "Global comment", "Nearly there");
  await expect(row(page, "notes.txt")).toContainText("2 comments");
  await page.keyboard.press("K");
  await comment(page, "Friday", "Monday");
  await page.getByRole("link", { name: "src/pay.go:2" }).click();
  await comment(page, "retries", "Too many");
  await button(page, "Back").click();
  await page.getByRole("link", { name: "the risks" }).click();
  await comment(page, "None", "Really?");
  await send(page);

  const entry = (text) => `${text}\n\nComment id: \`ID\``;
  expect(await printed(run)).toBe(
    `${[
      "# File Feedback",
      "The reviewer left 1 comment on this set of files.",
      entry("## 1. General feedback about the set of files\n> Nearly there"),
      "---",
      `## ${spec}`,
      "The reviewer left 1 comment on this file.",
      entry('### 1. (line 3) Feedback on: "Friday"\n> Monday'),
      "---",
      `## ${notes}`,
      "The reviewer left 2 comments on this file.",
      entry("### 1. General feedback about the file\n> Merge this into the spec"),
      entry('### 2. (line 2) Feedback on: "second"\n> Which ones?'),
      "---",
      "# Linked Document Feedback",
      `## ${risks}`,
      "The reviewer left 1 comment on this file.",
      entry('### 1. (line 3) Feedback on: "None"\n> Really?'),
      "---",
      "# Code File Feedback",
      `## ${code}`,
      "The reviewer left 1 comment on this file.",
      entry('### 1. (line 2) Feedback on: "retries"\n> Too many'),
      "---",
      REPLY_HINT,
    ].join("\n\n")}\n`,
  );
});

for (const target of [["docs/a.md", "docs/b.md"], ["docs"]]) {
  test(`a change to a file that was read stops the approval of ${target.join(" ")}`, async ({ page, sandbox }) => {
    sandbox.write("docs/a.md", "# Alpha\n\nKeep the backups.\n");
    sandbox.write("docs/b.md", "# Beta\n");
    const run = await sandbox.start(["annotate", ...target, "--gate", "--json", "--require-approval"]);
    await open(page, run);
    await row(page, "a.md").click();
    await expect(heading(page, "Alpha")).toBeVisible();
    await row(page, "b.md").click();
    await expect(heading(page, "Beta")).toBeVisible();

    sandbox.write("docs/a.md", "# Alpha\n\nDelete the backups.\n");
    await expect(row(page, "a.md")).toContainText("changed");
    await button(page, "Approve").click();
    await expect(page.locator("#document ins")).toHaveText("Delete");
    expect(run.child.exitCode).toBeNull();
    await button(page, "Approve").click();
    expect(await run.done).toMatchObject({ code: 0, stdout: '{"decision":"approved"}\n' });
  });
}

test("a folder is browsed and searched by keyboard, and its next round shows what changed", async ({
  page,
  sandbox,
}) => {
  const setup = sandbox.write("docs/guide/my setup.md", "# Setup\n\nInstall it by hand.\n");
  for (const name of ["step-10.md", "step-2.md", ".env", "main.go", "src/only.go", "node_modules/x/README.md"]) {
    sandbox.write(`docs/${name}`, `# ${name}\n`);
  }
  const first = await sandbox.start(["annotate", "docs/"]);
  await open(page, first);
  await expect(page.getByRole("treeitem")).toHaveText(["guide", "step-2.md", "step-10.md"]);
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(heading(page, "step-2.md")).toBeVisible();
  await page.keyboard.type("GUIDE set\n");
  await comment(page, "by hand", "Script it");
  await page.keyboard.press("t");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("treeitem")).toHaveText([
    "guide 1 comment",
    "my setup.md 1 comment",
    "step-2.md",
    "step-10.md",
  ]);
  expect((await new AxeBuilder({ page }).include("#files").analyze()).violations).toEqual([]);
  await send(page);
  expect(await printed(first)).toBe(`# Folder Document Feedback

## ${setup}

The reviewer left 1 comment on this file.

### 1. (line 3) Feedback on: "by hand"
> Script it

Comment id: \`ID\`

---

${REPLY_HINT}
`);

  sandbox.write("docs/guide/my setup.md", "# Setup\n\nInstall it with a script.\n");
  const second = await sandbox.start(["annotate", "docs", "--gate"]);
  await expect(page).toHaveURL(second.url);
  await expect(page.locator("#document ins")).toContainText("script");
  await expect(page.locator(".comment", { hasText: "Script it" })).toBeVisible();
  await button(page, "Approve").click();
  expect(await printed(second)).toBe("The user approved.\n");
});

test("a folder's review outlives its command, and a rerun has the draft", async ({ page, sandbox }) => {
  sandbox.write("docs/a.md", "# Alpha\n\nOne. Two.\n");
  sandbox.write("docs/b.md", "# Beta\n\nThree.\n");
  const first = await sandbox.start(["annotate", "docs"]);
  await open(page, first);
  await row(page, "a.md").click();
  await comment(page, "One", "Before");
  await saved(page);
  await first.kill();
  await expect(page.locator(".notice")).toContainText("has gone");
  await row(page, "b.md").click();
  await comment(page, "Three", "After");
  await saved(page);
  await page.reload();
  await expect.poll(() => highlighted(page)).toEqual(["Three"]);

  const second = await sandbox.start(["annotate", "docs"]);
  await expect(page).toHaveURL(second.url);
  await ready(page);
  await send(page);
  expect(await printed(second)).toMatch(/a\.md\n.*> Before\n.*b\.md\n.*> After\n/s);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a large folder is a list until a file is chosen", async ({ page, sandbox }) => {
    for (let i = 1; i <= 1200; i++) sandbox.write(`docs/note-${i}.md`, `# Note ${i}\n`);
    const run = await sandbox.start(["annotate", "docs", "--json"]);
    await open(page, run);
    await expect(page.getByText("1,200 files")).toBeVisible();
    expect(await page.getByRole("treeitem").count()).toBeLessThan(100);
    await page.getByRole("tree").press("End");
    await row(page, "Show more (700 left)").tap();
    await row(page, "note-501.md").tap();
    await expect(heading(page, "Note 501")).toBeVisible();
    await expect(page.getByRole("tree")).toBeHidden();
    await button(page, "Files").tap();
    await page.getByRole("searchbox").fill("1199");
    await row(page, "note-1199.md").tap();
    await expect(heading(page, "Note 1199")).toBeVisible();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    await button(page, "Close").tap();
    expect(await printed(run)).toBe('{"decision":"dismissed"}\n');
  });
});
