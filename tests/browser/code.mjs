// What the code review tests share: repositories to review, and ways to point at their lines.
import { execFileSync } from "node:child_process";
import { expect, open } from "./harness.mjs";

const IDENTITY = { NAME: "Tester", EMAIL: "tester@example.invalid" };

/** Runs a shell script in the project. It has `commit MESSAGE`, `rows WORD COUNT` and `swap FILE SED-SCRIPT`. */
export function sh(sandbox, script) {
  const env = { ...sandbox.env };
  for (const [key, value] of Object.entries(IDENTITY)) env[`GIT_AUTHOR_${key}`] = env[`GIT_COMMITTER_${key}`] = value;
  const commands = `commit() { git add -A; git commit -q -m "$1"; }
    rows() { awk -v w="$1" -v n="$2" 'BEGIN { for (i = 1; i <= n; i++) print w, i }'; }
    swap() { sed "$2" "$1" >"$HOME/swapped"; cat "$HOME/swapped" >"$1"; }\n`;
  return execFileSync("sh", ["-ec", commands + script], { cwd: sandbox.dir, env, encoding: "utf8" }).trim();
}

/** Makes the project a repository, runs a script in it, and opens its review. */
export async function review(page, sandbox, script, args = []) {
  sh(sandbox, `git init -q -b main\n${script}`);
  return reviewAgain(page, sandbox, args);
}

export async function reviewAgain(page, sandbox, args = [], options = {}) {
  const run = await sandbox.start(["review", ...args], options);
  await open(page, run);
  await expect(page.getByRole("searchbox", { name: "Search the diff" })).toBeVisible();
  return run;
}

export const file = (page, path) => page.getByRole("region", { name: path, exact: true });
export const line = (page, path, number, side = "new") => file(page, path).locator(`[data-${side}="${number}"]`);
export const inTree = (page, name) => page.locator(".diff-branch", { has: page.getByText(name, { exact: true }) });
export const GUTTER = { position: { x: 20, y: 10 } };

/** Types into the editor that has just opened, and saves. */
export async function write(page, words) {
  await expect(page.getByRole("textbox", { name: "Comment", exact: true })).toBeFocused();
  await page.keyboard.type(words);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(page.locator(".comment-text", { hasText: words })).toBeVisible();
}

export async function commentOn(page, path, number, words, side = "new") {
  await line(page, path, number, side).click(GUTTER);
  await write(page, words);
}

export const CART = `mkdir src; rows readme 5 >README.txt
cat >src/cart.go <<'END'
package cart

// Total adds up the prices.
func Total(items []Item) int {
	total := 0
	for _, item := range items {
		total += item.Price
	}
	log("done")
	return total
}
END
rows '// filler' 60 >>src/cart.go
echo 'type Item struct{ Price int }' >src/item.go
commit base; git checkout -qb topic
swap src/cart.go 's/item.Price/item.Price * item.Count/; /log(/d; s/filler 50$/filler fifty/'
echo 'readme 6' >>README.txt
`;
