interface Handlers<Message> {
  /** Sent first on every connection. */
  greeting?: () => unknown;
  /** first is true for the first message of each connection. */
  onMessage: (message: Message, first: boolean, socket: WebSocket) => void;
  onDrop?: () => void;
}

/** The server writes at least every 25 s, so a longer silence means that the connection is dead. */
const SILENCE_MS = 60_000;

/** Keeps a socket to this origin open until the returned function is called. */
export function keepSocket<Message>(path: string, handlers: Handlers<Message>): () => void {
  let socket: WebSocket | undefined;
  let timer = 0;
  let failures = 0;

  const hangUp = () => {
    clearTimeout(timer);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  };
  const after = (ms: number, run: () => void) => {
    clearTimeout(timer);
    timer = window.setTimeout(run, ms);
  };
  const dropped = () => {
    hangUp();
    after(Math.min(100 * failures++, 1000), connect);
    handlers.onDrop?.();
  };
  const connect = () => {
    const opened = new WebSocket(location.origin.replace(/^http/, "ws") + path);
    let first = true;
    socket = opened;
    opened.onopen = () => handlers.greeting && opened.send(JSON.stringify(handlers.greeting()));
    opened.onclose = dropped;
    opened.onmessage = (event) => {
      failures = 0;
      after(SILENCE_MS, dropped);
      handlers.onMessage(JSON.parse(event.data), first, opened);
      first = false;
    };
    after(SILENCE_MS, dropped);
  };
  connect();
  return hangUp;
}
