import { CART, commentOn, file, inTree, line, review, sh } from "./code.mjs";
import { button, expect, send, test } from "./harness.mjs";

const cart = "src/cart.go";

test("round two arrives in the same tab and shows only what changed, across a commit and a rebase", async ({
  page,
  sandbox,
}) => {
  const first = await review(page, sandbox, `${CART}echo new >viewed.txt`);
  await line(page, cart, 7).locator("code").click();
  await page.keyboard.press("=");
  await page.getByLabel("Replacement").fill("\t\ttotal += item.Cost()");
  await button(page, "Save").click();
  await commentOn(page, "README.txt", 6, "Explain this line");
  await file(page, "viewed.txt").getByRole("checkbox").check();
  await file(page, cart).getByRole("checkbox").check();
  await send(page);
  const id = /Explain this line[\s\S]*?Comment id: `(\w+)`/.exec((await first.done).stdout)[1];

  await sandbox.spawn(["reply", id, "It is a placeholder."]).done;
  sh(
    sandbox,
    `swap ${cart} 's/item.Price . item.Count/item.Cost()/; s/filler 30$/sneaked in/'; commit work
    git checkout -q main; echo theirs >theirs.txt; echo '// theirs' >>${cart}; commit theirs; git checkout -q topic; git rebase -q main`,
  );
  const second = await sandbox.start(["review"]);
  await expect(page.getByText("2 comments: 1 changed, 1 untouched")).toBeVisible();
  expect(sandbox.opened()).toHaveLength(1);
  await expect(page.locator(".diff-branch:not(.folder) .grow")).toHaveText(["cart.go"]);
  await expect(page.locator(".diff-cell.added code")).toHaveText(["total += item.Cost()", "// sneaked in"]);
  await expect(page.locator(".diff-cell:has(.flag) code")).toHaveText(["// sneaked in"]);
  await expect(file(page, cart).locator(".comment")).toContainText(/changed\s*applied/);

  const ignored = page.locator(".comment", { hasText: "Explain this line" });
  await expect(ignored).toContainText(/unchanged[\s\S]*It is a placeholder./);
  await button(page, "README.txt:6").click();
  await expect(file(page, "README.txt").locator(".comment")).toBeInViewport();
  await expect(inTree(page, "viewed.txt")).toHaveClass(/viewed/);
  await expect(inTree(page, "cart.go")).not.toHaveClass(/viewed/);
  await button(ignored, "Send again").click();
  await send(page);
  expect((await second.done).stdout).toMatch(/## README.txt\n\n### Line 6 \(new\)\nExplain this line[\s\S]*Sent again/);

  sh(sandbox, "echo more >>viewed.txt");
  await sandbox.start(["review"]);
  await expect(page.locator(".diff-branch:not(.folder) .grow")).toHaveText(["viewed.txt"]);
  await button(page, "Changes since my last review").click();
  await page.getByText("Round 1 to round 2").click();
  await expect(page.locator(".diff-branch:not(.folder) .grow")).toHaveText(["cart.go"]);
});

test("a diff that could not be shown cannot be approved", async ({ page, sandbox }) => {
  await review(page, sandbox, CART);
  await expect(button(page, "Approve")).toBeEnabled();
  await page.route("**/api/**", (route) => route.abort());
  await page.reload();
  await expect(button(page, "Close")).toBeEnabled();
  await expect(button(page, "Approve")).toBeDisabled();
});
