import { file, GUTTER, inTree, line, review } from "./code.mjs";
import { expect, highlighted, test } from "./harness.mjs";

const scroller = (page) => page.getByRole("region", { name: "Changes", exact: true });
const scrollTo = (page, share) =>
  scroller(page).evaluate((element, share) => element.scrollTo(0, share * element.scrollHeight), share);

test("a thousand files: few rows in the page, search, and typing after scrolling away", async ({ page, sandbox }) => {
  const requested = [];
  page.on("request", (request) => requested.push(new URL(request.url()).pathname));
  await review(
    page,
    sandbox,
    `awk 'BEGIN { for (f = 1000; f < 2000; f++) { for (i = 1; i <= 40; i++) print "file", f, "line", i >f; close(f) } }'`,
  );
  expect(await page.locator(".diff-row").count()).toBeLessThan(200);

  await page.keyboard.press("/");
  await page.keyboard.type("1999 line 3");
  await expect(page.getByText("1 of 11")).toBeVisible();
  await page.keyboard.press("Shift+Enter");
  await expect(line(page, "1999", 39)).toBeInViewport();
  expect(await highlighted(page, "diff-match")).toContain("1999 line 3");
  await expect(inTree(page, "1999")).toBeInViewport();

  await line(page, "1999", 39).click(GUTTER);
  await page.keyboard.type("Before ");
  await scrollTo(page, 0);
  await expect(file(page, "1000")).toBeInViewport();
  await page.keyboard.type("x and v");
  await expect(page.getByRole("textbox", { name: "Comment", exact: true })).toHaveValue("Before x and v");
  expect(requested.filter((path) => path.endsWith("/api/diff"))).toEqual([]);
});

test("a diff taller than a browser can lay out scrolls from end to end", async ({ page, sandbox }) => {
  test.slow();
  await review(page, sandbox, "seq 2000000 >tall");
  await expect(inTree(page, "tall")).toContainText("+2,000,000", { timeout: 30_000 });
  await scrollTo(page, 1);
  await expect(line(page, "tall", 2_000_000)).toBeInViewport();

  await scrollTo(page, 0.5);
  const lineAtCentre = () =>
    page.evaluate(() => Number(document.elementFromPoint(700, 405).closest("[data-new]")?.dataset.new));
  await expect.poll(lineAtCentre).toBeLessThan(1_001_000);
  const middle = await lineAtCentre();
  expect(middle).toBeGreaterThan(999_000);
  await scroller(page).evaluate((element) => element.scrollBy(0, 200));
  await expect.poll(lineAtCentre).toBe(middle + 10);
  await page.keyboard.press("j");
  expect(Math.abs(Number(await page.locator(".selected [data-new]").innerText()) - middle)).toBeLessThan(20);

  await scrollTo(page, 0);
  await expect(line(page, "tall", 1)).toBeInViewport();
});

test("changing the layout keeps the reader's place", async ({ page, sandbox }) => {
  await review(page, sandbox, "rows old 3000 >a; commit base; swap a '/[05]$/s/old/new/'");
  await page.keyboard.press("/");
  await page.keyboard.type("new 2500");
  await expect(line(page, "a", 2500)).toBeInViewport();
  await page.keyboard.press("Escape");
  await page.keyboard.press("u");
  await expect(page.locator(".diff-rows.split")).toHaveCount(0);
  await expect(line(page, "a", 2500)).toBeInViewport();
});
