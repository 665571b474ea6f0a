import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { binary } from "../browser/harness.mjs";
import { withInbox } from "./fixture.mjs";
import { QUESTION } from "./inbox.mjs";

async function until(check) {
  while (!(await check().catch(() => false))) await sleep(50);
}

withInbox("racing starters share one Inbox, on loopback whatever the environment says", async (inbox, sandbox) => {
  const env = { PLANNOTATOR_REMOTE: "1", PLANNOTATOR_PORT: "1" };
  const runs = await Promise.all(
    Array.from({ length: 6 }, () => sandbox.spawn(["inbox", "--background"], { env }).done),
  );
  const { url, port, pid } = inbox.registry;
  for (const run of runs) assert.deepEqual(run, { code: 0, stdout: `${url}\n`, stderr: "" });
  assert.equal(fs.readFileSync(path.join(sandbox.data, "inbox/inbox.log"), "utf8"), `Plannotator Inbox: ${url}\n`);
  assert.equal(fs.statSync(path.join(sandbox.data, "inbox/inbox.json")).mode & 0o777, 0o600);
  if (process.platform === "linux") {
    assert.match(
      fs.readFileSync("/proc/net/tcp", "utf8"),
      new RegExp(`0100007F:${port.toString(16).padStart(4, "0")} 00000000:0000`, "i"),
    );
  }

  assert.equal((await sandbox.spawn(["inbox"]).done).code, 0);
  await until(async () => sandbox.opened()[0].startsWith(`${url}#key=`));
  await inbox.start();
  assert.equal((await inbox.window("health")).pid, pid);
  assert.equal((await inbox.window("control/stop", {}, inbox.token)).stopping, true);
  await until(() =>
    inbox.window("health").then(
      () => false,
      () => true,
    ),
  );
  await inbox.start();
  assert.equal(inbox.registry.port, port);
  assert.notEqual(inbox.registry.pid, pid);
});

withInbox("a paused Inbox is waited for, not doubled", async (inbox, sandbox) => {
  await inbox.start();
  inbox.run.child.kill("SIGSTOP");
  const starter = sandbox.spawn(["inbox", "--background"]);
  await sleep(2500); // past the health check's patience
  inbox.run.child.kill("SIGCONT");
  assert.equal((await starter.done).stdout, `${inbox.url}\n`);
  assert.equal(inbox.registry.pid, inbox.run.child.pid);
});

withInbox("a new binary is noticed, and Restart runs it on the same port", async (inbox, sandbox) => {
  const installed = path.join(sandbox.root, "my tools/plannotator");
  fs.cpSync(binary, installed);
  spawnSync(installed, ["inbox", "--background"], { env: sandbox.env });
  await inbox.start();
  const before = inbox.registry;
  assert.equal(
    (await inbox.window("settings")).clients[0].text,
    `claude mcp add --scope user plannotator-inbox -- '${installed}' inbox mcp`,
  );
  fs.rmSync(installed);
  const script = `#!/bin/sh\n[ "$1" = --version ] && exec echo plannotator 9.9\ntouch '${sandbox.root}/ran'\nexec '${binary}' "$@"\n`;
  fs.writeFileSync(installed, script, { mode: 0o755 });
  await until(async () => (await inbox.window("health")).update.version === "9.9");
  assert.equal((await inbox.window("restart", {})).restarting, true);
  await until(async () => (await inbox.window("health")).pid !== before.pid);
  assert.ok(fs.existsSync(path.join(sandbox.root, "ran")));
  assert.equal((await inbox.window("threads")).http, 200, "the window's secret still works");
});

withInbox("only the owner's secret answers for the person", async (inbox) => {
  await inbox.start();
  const sent = await inbox.send(QUESTION);
  const status = (route, headers, method = "POST") =>
    new Promise((resolve) =>
      http.request(inbox.url + route, { method, headers, family: 4 }, (r) => resolve(r.resume().statusCode)).end(),
    );
  for (const key of ["", "wrong", inbox.token]) {
    assert.equal((await inbox.window("threads", undefined, key)).http, 401);
    assert.equal(
      (await inbox.window(`messages/${sent.message_id}/reply`, { idempotency_key: "k", words: "Yes" }, key)).http,
      401,
    );
  }
  assert.equal((await inbox.window("bridge/poll", { session: "one", host: "pi" })).code, "unauthorized");
  assert.equal((await inbox.window("restart", { serverSession: "old" })).code, "session_mismatch");
  const [own, token] = [inbox.url.slice(0, -1), { Authorization: `Bearer ${inbox.token}` }];
  assert.equal(await status("mcp", { Origin: own }), 403);
  assert.equal(await status("mcp", { Host: "shop.example" }), 403);
  assert.equal(await status("inbox/mcp", {}), 404);
  assert.equal(await status("api/inbox/control/stop", { ...token, Origin: own }), 403);
  assert.equal(await status("api/inbox/control/stop", { ...token, Host: "localhost:1" }), 403);
  assert.equal(
    await status("api/inbox/restart", { Authorization: `Bearer ${inbox.key}`, Origin: "http://localhost:1" }),
    403,
  );
  assert.ok(!(await (await fetch(inbox.url)).text()).includes(inbox.key));
});

withInbox("another user's call to /mcp is refused", async (inbox, _, t) => {
  if (process.platform !== "linux" || process.getuid() !== 0) return t.skip("needs root on Linux, to be a second user");
  await inbox.start();
  const script = `process.setuid(65534); fetch("${inbox.url}mcp", { method: "POST" }).then((r) => r.text()).then(console.log)`;
  assert.match(String(spawnSync(process.execPath, ["-e", script]).stdout), /forbidden_user/);
});

withInbox("the bridge offers a reply until its own session acknowledges it, across crashes", async (inbox, sandbox) => {
  await inbox.start();
  const sent = await inbox.send("Ready?");
  const held = inbox.bridge("poll", { waitMs: 20_000 });
  const { message } = await inbox.reply(sent.message_id, "Go");
  assert.deepEqual((await held).commands, [
    {
      type: "reply",
      id: message.id,
      thread_id: sent.thread_id,
      reply_to: sent.message_id,
      subject: "Ready?",
      body: "Go",
      url: sent.url,
    },
  ]);
  await inbox.tool("read_thread", { thread_id: sent.thread_id, agent_session: "two" });
  assert.equal((await inbox.bridge("event", { type: "delivered", id: message.id, session: "two" })).http, 422);
  for (const offered of [1, 0]) {
    await inbox.run.kill();
    await inbox.start();
    assert.equal((await inbox.bridge("poll")).commands.length, offered);
    assert.equal((await inbox.bridge("event", { type: "delivered", id: message.id })).delivery.state, "delivered");
  }

  const write = () =>
    inbox.window(`threads/${sent.thread_id}/message`, { session: "two", body: "Also this", idempotency_key: "k" });
  assert.equal((await write()).code, "session_not_live");
  await inbox.bridge("poll", { session: "two", project_path: sandbox.dir });
  await write();
  await inbox.tool("read_thread", { thread_id: sent.thread_id });
  assert.deepEqual((await inbox.bridge("poll")).commands, []);
  assert.equal((await inbox.bridge("poll", { session: "two" })).commands[0].type, "message");
});

withInbox("an annotation that another program stored is sent, though its file has gone", async (inbox, sandbox) => {
  await inbox.start();
  const file = sandbox.write("plan.md", "# Plan\n\nShip Friday.\n");
  const { message_id, attachments } = await inbox.send("Read this", { attachments: [file] });
  const annotation = { id: "a1", type: "COMMENT", originalText: "Friday", text: "Too soon" };
  await inbox.window("annotations", { attachment_id: attachments[0].id, version: "current", annotation });
  fs.rmSync(file);
  fs.symlinkSync(sandbox.write("../outside.md", "private"), file);
  assert.equal((await inbox.window(`attachments/${attachments[0].id}`)).code, "attachment_missing");
  assert.match((await inbox.reply(message_id, "")).message.body, /\(line 3\) Feedback on: "Friday"\n> Too soon/);
  assert.equal((await inbox.window("annotations/a1/remove", {})).code, "annotation_closed");
  assert.equal((await inbox.reply(message_id, "")).code, "validation_error", "it is sent once");
});

withInbox("events are streamed from a cursor", async (inbox) => {
  await inbox.start();
  const { cursor } = await inbox.send("Before");
  await inbox.send("After");
  const response = await fetch(`${inbox.url}api/inbox/events?cursor=${cursor}`, {
    headers: { Authorization: `Bearer ${inbox.key}` },
  });
  let text = "";
  for await (const chunk of response.body) {
    text += Buffer.from(chunk);
    if (text.includes("After")) break;
  }
  assert.match(text, new RegExp(`^event: hello\n.*\n\nid: ${cursor + 1}\nevent: record\n`));
  assert.doesNotMatch(text, /Before/);
});
