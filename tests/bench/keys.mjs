// Times two ways of getting to the far end of a diff, from the key to the painted result.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** Runs in the page. Resolves with the time from the next input to a frame that shows code at `selector`. */
function watch({ selector, text }) {
  const inView = (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return bottom > 0 && top < innerHeight && element.textContent.includes(text);
  };
  window.__answered = (async () => {
    const { timeStamp } = await new Promise((resolve) => {
      for (const type of ["keydown", "beforeinput"]) addEventListener(type, resolve, { capture: true, once: true });
    });
    do await new Promise(requestAnimationFrame);
    while (![...document.querySelectorAll(selector)].some(inView));
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    return performance.now() - timeStamp;
  })();
}

async function time(page, selector, text, act) {
  await page.waitForTimeout(300);
  await page.evaluate(watch, { selector, text });
  await act();
  return page.evaluate(() => window.__answered);
}

/** Ends the last file of the repository with a word that is nowhere else, and returns the job's `interact`. */
export function farEnd(root, marker) {
  const names = execFileSync("git", ["diff", "--name-only"], { cwd: root, encoding: "utf8" }).trim().split("\n");
  const [last, word] = [names.at(-1), marker.replace("marker", "needle")];
  fs.appendFileSync(path.join(root, last), `${word}\n`);

  return async (page) => {
    const list = page.getByRole("region", { name: "Changes", exact: true });
    const rows = `[aria-label="${last}"] code`;
    await page.keyboard.press("/");
    const searchMs = await time(page, rows, word, () => page.keyboard.insertText(word));

    // A new page has none of the rows that the search fetched.
    await page.reload();
    await page.getByRole("searchbox", { name: "Filter files" }).fill(last);
    await page.waitForTimeout(700);
    // With one file, the far end is that file's last line.
    if (names.length === 1) await list.focus();
    const [text, key] = names.length === 1 ? [word, "End"] : ["", "Enter"];
    return { searchMs, jumpMs: await time(page, rows, text, () => page.keyboard.press(key)) };
  };
}
