// A tab without a caller waits at the gateway, which offers it the subject's next round.
import { keepSocket } from "./socket";
import { readStored, writeStored } from "./storage";

export interface Waiting {
  /** The session that this tab showed. */
  path: string;
  key: string;
  /** When it last heard from its caller, by the server's clock. */
  since: number;
}

/** Kept across a reload, after which the gateway's own page goes on waiting. */
export const rememberWaiting = (waiting: Waiting | undefined) => writeStored("sessionStorage", "waiting", waiting);

export function rememberedWaiting(): Waiting | undefined {
  const waiting = readStored<Waiting>("sessionStorage", "waiting");
  return waiting?.path === location.pathname ? waiting : undefined;
}

/** Whether this session took the place of another in this tab. */
export function arrivedByOffer(): boolean {
  return readStored<string>("sessionStorage", "offered") === location.pathname;
}

let current: { ready: Promise<void>; stop: () => void } | undefined;
let leaving = false;

/** Resolves once the gateway knows of this tab, or cannot be reached. */
export function startWaiting(waiting: () => Waiting): Promise<void> {
  if (current || leaving) return current?.ready ?? Promise.resolve();
  let resolve = () => {};
  const ready = new Promise<void>((done) => {
    resolve = done;
  });
  const stop = keepSocket<{ path: string }>("/wait", {
    greeting: waiting,
    onDrop: resolve,
    onMessage({ path }, _, socket) {
      resolve();
      if (!path || path === location.pathname) return;
      socket.send("taken");
      stop();
      leaving = true;
      writeStored("sessionStorage", "offered", path);
      location.replace(path);
    },
  });
  current = { ready, stop };
  return ready;
}

export function stopWaiting(): void {
  current?.stop();
  current = undefined;
}
