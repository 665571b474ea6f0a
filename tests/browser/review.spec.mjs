import fs from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { CART, commentOn, file, GUTTER, inTree, line, review, reviewAgain, sh, write } from "./code.mjs";
import { button, caseFile, expect, giveImage, highlighted, repository, saved, send, test } from "./harness.mjs";

const cart = "src/cart.go";

test("comments on a range, a removed line, a token, a file and the whole reach the agent", async ({
  page,
  sandbox,
}) => {
  const run = await review(page, sandbox, CART);
  await line(page, cart, 6).hover(GUTTER);
  await page.mouse.down();
  await line(page, cart, 7).hover(GUTTER);
  await page.mouse.up();
  await page.keyboard.type("Can overflow.");
  await page.getByLabel("Label").selectOption("issue");
  await page.getByLabel("Decoration").selectOption("blocking");
  await button(page, "Suggest code").click();
  await page.getByLabel("Replacement").fill("\tsum(items)");
  await button(page, "Save").click();
  await expect(page.locator(".comment-swap ins")).toHaveText("sum(items)");

  await commentOn(page, cart, 9, "Keep the log.", "old");
  await line(page, cart, 4).getByText("Total").dblclick();
  await button(page.getByRole("toolbar"), "Comment").click();
  await write(page, "Rename.");
  await button(file(page, cart), "Comment on this file").click();
  await write(page, "Split this up.");
  await button(page, "Global comment").click();
  await write(page, "Add a test.");

  await saved(page);
  await page.reload();
  await expect(page.getByText("Keep the log.")).toHaveCount(1);
  await expect.poll(() => highlighted(page, "diff-token")).toEqual(["Total"]);
  await send(page);
  const { stdout, code } = await run.done;
  expect(code).toBe(0);
  for (const part of [
    "## src/cart.go\n\n### File Comment\nSplit this up.",
    "### Line 4 (new) — ``Total`` (chars 5-10)\nRename.",
    "### Lines 6-7 (new)\n**issue (blocking):** Can overflow.",
    "**Suggested code:**\n```\n\tsum(items)\n```",
    '### Line 9 (old)\nKeep the log.\n\n**Highlighted text:**\n```\n\tlog("done")\n```',
    "## General\n\nAdd a test.",
  ]) {
    expect(stdout).toContain(part);
  }
  expect(stdout).not.toMatch(/unverified|another diff/);
});

test("a whole review by keyboard", async ({ page, sandbox }) => {
  const run = await review(page, sandbox, CART, ["--json"]);
  await page.keyboard.press("n");
  await expect(page.locator(".selected-new [data-new]")).toContainText("item.Count");
  await page.keyboard.press("J");
  await page.keyboard.press("c");
  await write(page, "Explain");
  await page.keyboard.press("v");
  await expect(page.getByText("1 of 2 files viewed")).toBeVisible();
  await expect(line(page, cart, 7)).toHaveCount(0);
  await page.keyboard.press("a");
  await expect(button(file(page, "README.txt"), "Unstage")).toBeVisible();
  expect(sh(sandbox, "git diff --cached --name-only")).toBe("README.txt");

  await page.keyboard.press("b");
  await page.getByRole("dialog").getByRole("textbox").pressSequentially("next commit");
  await page.keyboard.press("Enter");
  await expect(inTree(page, "cart.go")).toHaveCount(0);
  await page.keyboard.press("ControlOrMeta+Enter");
  const { decision, message } = JSON.parse((await run.done).stdout);
  expect(decision).toBe("annotated");
  expect(message).toMatch(
    /\*\*Diff:\*\* Staged changes[\s\S]*### Lines 7-8 \(new\)\nExplain\n\n_The line numbers are those of another diff: All changes/,
  );
});

test("approve, approve with notes and close", async ({ page, sandbox }) => {
  let run = await review(page, sandbox, CART);
  await commentOn(page, cart, 7, "Later, cache this.");
  await button(page, "Close").click();
  expect((await run.done).stdout).toBe("Review session closed without feedback.\n");

  run = await reviewAgain(page, sandbox);
  await button(page, "Approve with notes").click();
  expect((await run.done).stdout).toMatch(/^# Code Review — Approved with Notes[\s\S]*Later, cache this/);

  run = await reviewAgain(page, sandbox);
  await button(page, "Approve").click();
  expect((await run.done).stdout).toBe("# Code Review\n\nCode review completed — no changes requested.\n");
});

test("layouts, words, context, whitespace and long lines", async ({ page, sandbox }) => {
  await review(
    page,
    sandbox,
    `${CART}swap README.txt 's/^readme 1/  readme 1/'; awk 'BEGIN { while (n++ < 900) printf "word "; print "END" }' >wide.txt`,
  );
  await expect(line(page, cart, 7).locator("mark")).toHaveText(" * item.Count");
  await expect(line(page, cart, 6).locator(".s-k").first()).toHaveText("for");
  await expect(line(page, cart, 30)).toHaveCount(0);
  await button(file(page, cart), "Show the next lines").click();
  await expect(line(page, cart, 30)).toContainText("filler 20");

  await page.keyboard.press("u");
  await expect(page.locator(".diff-rows.split")).toHaveCount(0);
  await inTree(page, "README.txt").click();
  await expect(line(page, "README.txt", 1)).toHaveClass(/added/);
  await page.keyboard.press("w");
  await expect(inTree(page, "README.txt")).not.toContainText("−1");

  await inTree(page, "wide.txt").click();
  await button(page, /more bytes/).click();
  const wide = line(page, "wide.txt", 1);
  await expect(wide).toContainText("END");
  await page.keyboard.press("W");
  await expect.poll(async () => (await wide.boundingBox()).height).toBe(20);
  await wide.hover();
  await page.mouse.wheel(500, 0);
  await expect.poll(() => wide.locator("code").evaluate((code) => code.scrollLeft)).toBeGreaterThan(0);
  await page.reload();
  await expect(page.getByText("whitespace hidden")).toBeVisible();
});

test("images, markdown, lock files, moved blocks and hostile text", async ({ page, sandbox }) => {
  const svg = (size) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="9"/>`;
  await review(
    page,
    sandbox,
    `echo '${svg(10)}' >a.svg; echo '# Old title' >b.md; echo 1 >c.lock; rows 'a moving line' 4 >d; commit base
    echo '${svg(20)}' >a.svg; printf '# New title\n\n<img src=x onerror="document.title=1">\n' >b.md; echo 2 >c.lock; rows 'a moving line' 4 >'<i>e'; : >d`,
  );
  await expect
    .poll(() =>
      file(page, "a.svg")
        .locator("img")
        .evaluateAll((all) => all.map((img) => img.naturalWidth)),
    )
    .toEqual([10, 20]);
  await expect(file(page, "<i>e")).toContainText("Moved from d:1");
  await expect(line(page, "b.md", 3)).toContainText("<img src=x");
  await button(page, "Rendered view").click();
  await expect(file(page, "b.md").getByRole("heading", { name: /New title/ })).toBeVisible();
  await expect(file(page, "c.lock")).toContainText("generated");
  await expect(line(page, "c.lock", 1)).toHaveCount(0);
  await button(page, "Unfold c.lock").click();
  await expect(line(page, "c.lock", 1)).toHaveText("2");
  await expect(page).toHaveTitle(/Code review/);
});

test("every awkward file is listed, says what happened and takes a comment", async ({ page, sandbox }) => {
  sh(sandbox, `sh '${repository}/tests/cases/make-repos.sh' cases`);
  const run = await reviewAgain(page, sandbox, ["cases/awkward/src/deep"]);
  await expect(page.getByText("0 of 32 files viewed")).toBeVisible();
  const goTo = async (name) => {
    await page.keyboard.press("t");
    await page.getByLabel("Filter files").fill(name);
    await page.keyboard.press("Enter");
  };
  for (const [name, says] of Object.entries({
    "lf-to-crlf.txt": "Only the line endings changed, from LF to CRLF.",
    "latin1.txt": "th\uFFFD",
    "no-final-newline.txt": "No newline at end of file",
    "tweaked-to.txt": "tweaked-from.txt → tweaked-to.txt",
    "binary.bin": "Binary file",
    "mode-only.sh": "Mode changed",
    "new-empty.txt": "New empty file.",
  })) {
    await goTo(name);
    await expect(file(page, name)).toContainText(says);
    await page.keyboard.press("C");
    await write(page, `On ${name}`);
  }
  await send(page);
  expect((await run.done).stdout).toContain("## binary.bin\n\n### File Comment\nOn binary.bin");
});

test("a patch has nothing that needs a work tree", async ({ page, sandbox }) => {
  const run = await reviewAgain(page, sandbox, ["--patch-file", "-"], { stdin: caseFile("plain.diff") });
  await expect(button(page, /Stage|Open in editor|Commits/)).toHaveCount(0);
  await commentOn(page, "greeting.txt", 2, "Why there?");
  await send(page);
  expect((await run.done).stdout).toContain("## greeting.txt\n\n### Line 2 (new)\nWhy there?");
});

test("bases, commits, work trees and symbols", async ({ page, sandbox }) => {
  await review(
    page,
    sandbox,
    `${CART}git commit -qm 'Count items' src; git branch part-1; git worktree add -q -b side ../side; echo x >../side/elsewhere`,
  );
  await line(page, cart, 4)
    .getByText("Total")
    .click({ modifiers: ["ControlOrMeta"] });
  await expect(page.getByRole("dialog", { name: "Total" })).toContainText(/Definitions\s*src\/cart.go:4/);
  await page.keyboard.press("Escape");
  await page.keyboard.press("d");
  await page.getByRole("dialog").getByText("Item", { exact: true }).click();
  await page.getByRole("dialog", { name: "Item" }).getByText("src/item.go:1").click();
  await expect(page.getByRole("dialog", { name: "src/item.go:1" })).toContainText("type Item struct");
  await page.keyboard.press("Escape");

  const choose = async (picker, option) => {
    await button(page, picker).click();
    await page.getByRole("dialog").getByText(option, { exact: true }).click();
  };
  const listed = page.locator(".diff-branch:not(.folder) .grow");
  await choose("Base: main", "part-1");
  await expect(listed).toHaveText(["README.txt"]);
  await choose("Commits", "Count items");
  await expect(listed).toHaveText(["cart.go"]);
  await choose("Work trees", "side");
  await expect(listed).toHaveText(["elsewhere"]);
});

test("a changed work tree is announced, and comments and viewed marks follow it", async ({ page, sandbox }) => {
  await review(page, sandbox, CART);
  await commentOn(page, cart, 7, "Check this");
  await file(page, "README.txt").getByLabel("Viewed").check();
  await file(page, cart).getByLabel("Viewed").check();
  sh(sandbox, `{ echo '// Header'; cat ${cart}; } >t; mv t ${cart}`);
  await expect(page.getByText("The work tree has changed: cart.go.")).toBeVisible({ timeout: 15_000 });
  await button(page, "Refresh").click();
  await expect(page.locator(".comment")).toContainText("on line 8");
  await expect(file(page, "README.txt").getByLabel("Viewed")).toBeChecked();
  await expect(file(page, cart).getByLabel("Viewed")).not.toBeChecked();
});

test("an approval of what has since changed shows the change first", async ({ page, sandbox }) => {
  const run = await review(page, sandbox, CART);
  sh(sandbox, "echo surprise >late.txt");
  await button(page, "Approve").click();
  await expect(inTree(page, "late.txt")).toBeVisible();
  expect(run.stdout).toBe("");
  await button(page, "Approve").click();
  expect((await run.done).stdout).toContain("no changes requested");
});

test("a base that is behind the remote can be fetched", async ({ page, sandbox }) => {
  await review(
    page,
    sandbox,
    `${CART}git clone -q --bare . ../up; git remote add origin ../up; git fetch -q
    git -C ../up symbolic-ref HEAD refs/heads/main; git -C ../up branch -f main "$(git -C ../up commit-tree -p main -m more 'main^{tree}')"`,
  );
  await button(page, "Fetch").click();
  await expect(page.getByText("is behind the remote")).toHaveCount(0);
  expect(sh(sandbox, "git log -1 --format=%s origin/main")).toBe("more");
});

test("half-typed words survive a kill, and a tool's finding shows far from any change", async ({ page, sandbox }) => {
  const first = await review(page, sandbox, CART);
  await first.api("external-annotations", {
    source: "lint",
    filePath: cart,
    lineStart: 35,
    lineEnd: 35,
    text: "Unused filler",
  });
  await expect(line(page, cart, 35)).toBeVisible();
  await line(page, cart, 7).click(GUTTER);
  await page.keyboard.type("Half a thou");
  await saved(page);
  await first.kill();
  await expect(page.getByText("has gone.")).toBeVisible({ timeout: 15_000 });
  await page.keyboard.type("ght");
  await saved(page);
  await page.goto("about:blank");

  await reviewAgain(page, sandbox);
  await expect(page.getByRole("textbox", { name: "Comment", exact: true })).toHaveValue("Half a thought");
  await expect(page.getByText("Unused filler")).toBeAttached();
});

for (const colorScheme of ["light", "dark"]) {
  test(`the ${colorScheme} page is accessible`, async ({ page, sandbox }) => {
    await page.emulateMedia({ colorScheme });
    await review(page, sandbox, CART);
    await commentOn(page, cart, 7, "Check this");
    await line(page, cart, 5).click(GUTTER);
    const { violations } = await new AxeBuilder({ page }).withTags(["wcag2a", "wcag2aa"]).analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  });
}

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });

  test("a review works by touch", async ({ page, sandbox }) => {
    const run = await review(page, sandbox, CART);
    await button(page, "Files").tap();
    await inTree(page, "README.txt").tap();
    await line(page, "README.txt", 6).tap(GUTTER);
    await expect(page.getByRole("textbox", { name: "Comment", exact: true })).toBeFocused();
    await page.keyboard.type("From my phone");
    await button(page, "Save").tap();
    expect(await page.evaluate(() => document.body.scrollWidth)).toBe(390);
    await button(page, /^Send/).tap();
    expect((await run.done).stdout).toContain("### Line 6 (new)\nFrom my phone");
  });
});

test("an image pasted into a code comment reaches the agent under its line", async ({ page, sandbox }) => {
  const run = await review(page, sandbox, CART);
  await line(page, cart, 7).click(GUTTER);
  await page.keyboard.type("See this");
  await giveImage(page, "paste");
  await page.locator(".image-editor").getByRole("textbox").fill("total");
  await page.keyboard.press("Enter");
  await expect(file(page, cart).getByRole("img", { name: "total" })).toHaveJSProperty("naturalWidth", 400);
  await send(page);
  const [, image] = /### Line 7 \(new\)\nSee this[^#]*\[total\] `(.*)`/.exec((await run.done).stdout);
  expect(fs.readFileSync(image).subarray(1, 4).toString()).toBe("PNG");
});

test("config.json replaces the labels, or turns them off", async ({ page, sandbox }) => {
  const configure = (settings) => {
    fs.mkdirSync(sandbox.data, { recursive: true });
    fs.writeFileSync(`${sandbox.data}/config.json`, JSON.stringify(settings));
  };
  configure({ conventionalLabels: [{ label: "risk", display: "Risky", blocking: true }] });
  const run = await review(page, sandbox, CART);
  await line(page, cart, 7).click(GUTTER);
  await page.keyboard.type("Overflow.");
  await expect(page.getByLabel("Label").locator("option")).toHaveText(["No label", "Risky"]);
  await page.getByLabel("Label").selectOption("risk");
  await send(page);
  expect((await run.done).stdout).toContain("**risk:** Overflow.");

  configure({ conventionalComments: false });
  await page.goto("about:blank");
  await reviewAgain(page, sandbox);
  await line(page, cart, 6).click(GUTTER);
  await expect(button(page, "Suggest code")).toBeVisible();
  await expect(page.getByLabel("Label")).toHaveCount(0);
});

test("a crowded line shows two comments, and the rest on request", async ({ page, sandbox }) => {
  const run = await review(page, sandbox, CART);
  const finding = (_, i) => ({ source: "lint", filePath: cart, lineStart: 7, lineEnd: 7, text: `Finding ${i}` });
  const body = JSON.stringify({ annotations: Array.from({ length: 9 }, finding) });
  await fetch(`${run.url}/api/external-annotations`, { method: "POST", body });
  await expect(page.locator(".code-comment")).toHaveCount(2);
  await commentOn(page, cart, 7, "Mine stays in sight.");
  await button(page, "7 more here").click();
  await expect(page.locator(".code-comment")).toHaveCount(10);
});
