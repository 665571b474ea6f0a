import { spawn } from "node:child_process";
import { once } from "node:events";
import { binary, button, caseFile, comment, expect, open, test } from "./harness.mjs";

test("the gateway and annotate binaries carry a review on their own", async ({ page, sandbox }) => {
  sandbox.write("plan.md", caseFile("plan.md"));
  const gateway = spawn(`${binary}-gateway`, { env: sandbox.env });
  try {
    const [origin] = /http:\S+/.exec(await once(gateway.stderr, "data"));
    const run = await sandbox.start(["plan.md"], { program: `${binary}-annotate` });
    expect(run.url.startsWith(`${origin}s/`)).toBe(true);
    await open(page, run);
    await comment(page, "retry forever", "Bound this");
    await button(page, "Approve with notes").click();
    expect(JSON.parse((await run.done).stdout)).toMatchObject({
      decision: "approved",
      feedback: expect.stringContaining("> Bound this"),
    });
  } finally {
    gateway.kill();
  }
});

test("the event stream reports each change to external annotations, through the gateway", async ({ sandbox }) => {
  const run = await sandbox.plan(caseFile("plan.md"));
  await run.api("plan");
  const stream = (await fetch(`${run.url}/api/external-annotations/stream`)).body.pipeThrough(new TextDecoderStream());
  const post = async (source) => (await run.api("external-annotations", { source, text: "One" })).ids[0];
  const id = await post("lint");
  await run.api(`external-annotations?id=${id}`, { text: "Two" }, "PATCH");
  await run.api(`external-annotations?id=${id}`, undefined, "DELETE");
  await post("bot");
  await run.api("external-annotations?source=bot", undefined, "DELETE");

  let text = "";
  for await (const part of stream) {
    text += part;
    if (text.includes('"clear"')) break;
  }
  expect([...text.matchAll(/^data: (.*)\n\n/gm)].map(([, event]) => JSON.parse(event))).toMatchObject([
    { type: "snapshot", annotations: [] },
    { type: "add", annotations: [{ id, text: "One", type: "GLOBAL_COMMENT" }] },
    { type: "update", id, annotation: { text: "Two" } },
    { type: "remove", ids: [id] },
    { type: "add" },
    { type: "clear", source: "bot" },
  ]);
});

test("reviews that start at the same moment share one gateway", async ({ sandbox }) => {
  const runs = await Promise.all([0, 1, 2, 3, 4].map((n) => sandbox.plan(`# Plan ${n}`, { session: `s${n}` })));
  expect(new Set(runs.map((run) => new URL(run.url).origin)).size).toBe(1);
  for (const [n, run] of runs.entries()) {
    await run.api("deny", { feedback: `For ${n}` });
    expect((await run.answer()).message).toContain(`For ${n}`);
  }
});
