// Requests to this tab's own session. No other address is ever called, so a tab decides only what it shows.

export const apiPath = `${location.pathname.replace(/\/$/, "")}/api/`;

export class ApiError extends Error {
  readonly status: number;
  readonly code: string | undefined;

  constructor(message: string, status: number, code?: string) {
    super(message);
    this.status = status;
    this.code = code;
  }

  /** The session is out of reach or over. The request itself may be fine. */
  get unreachable(): boolean {
    return this.status === 0 || this.status === 502 || this.code === "ended" || this.code === "already_decided";
  }
}

/** Sends JSON, or a Blob as it is, and returns the JSON answer. Any failure is an ApiError. */
export async function call<T>(method: string, route: string, body?: unknown, headers?: HeadersInit): Promise<T> {
  let response: Response;
  let answer: T & { error?: string; code?: string };
  try {
    response = await fetch(apiPath + route, {
      method,
      headers,
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
    answer = await response.json();
  } catch {
    throw new ApiError("Plannotator cannot be reached.", 0);
  }
  if (!response.ok) throw new ApiError(answer.error ?? response.statusText, response.status, answer.code);
  return answer;
}

export const get = <T>(route: string, query: Record<string, string> = {}) =>
  call<T>("GET", `${route}?${new URLSearchParams(query)}`);
