import { test } from "node:test";
import { Sandbox } from "../browser/harness.mjs";
import { Inbox } from "./inbox.mjs";

/** A test with a sandbox of its own, and an Inbox in it that has not started. */
export const withInbox = (name, run) =>
  test(name, { timeout: 120_000 }, async (t) => {
    const sandbox = new Sandbox();
    try {
      await run(new Inbox(sandbox), sandbox, t);
    } finally {
      sandbox.close(); // a detached Inbox exits once its folder is gone
    }
  });
