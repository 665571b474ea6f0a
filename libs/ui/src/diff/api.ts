// The client of libs/diffview.

export type Side = "old" | "new";

/** Lines of one side of a file, counted from 1. */
export interface Lines {
  side: Side;
  first: number;
  last: number;
}

export interface Style {
  split: boolean;
  ignoreSpace: boolean;
}

export interface Summary {
  path: string;
  oldPath?: string;
  status: "added" | "deleted" | "modified" | "renamed" | "copied";
  pending?: boolean;
  same?: boolean;
  added: number;
  removed: number;
  rows: number;
  splitRows: number;
  notes?: string[];
  generated?: boolean;
  image?: boolean;
  markdown?: boolean;
  flags?: number;
  fingerprint?: string;
}

/** A rendered row. A gap has no line numbers. */
export interface Row {
  html: string;
  old?: number;
  new?: number;
}

export interface RowWindow {
  file: number;
  reveal: Lines[];
  from?: number;
  count?: number;
  whole?: boolean;
}

export interface Rendered {
  total: number;
  split: boolean;
  rows: Row[];
}

export interface Match {
  path: string;
  side: Side;
  line: number;
}

/** Fetches JSON from a path under the host page's API: a POST if there is a body. */
export type Requester = <T>(path: string, body?: unknown) => Promise<T>;

export class ViewApi {
  constructor(
    private readonly request: Requester,
    private readonly apiURL: string,
    readonly id: string,
  ) {}

  files(ignoreSpace: boolean, wait: boolean) {
    return this.request<{ files: Summary[]; complete: boolean }>(this.path("files", { ignoreSpace, wait }));
  }

  rows(style: Style, windows: RowWindow[]) {
    return this.request<Rendered[]>(this.path("rows"), { ...style, windows });
  }

  rowOf(style: Style, window: RowWindow, side: Side, line: number) {
    return this.request<{ total: number; row: number }>(this.path("locate"), { ...style, ...window, side, line });
  }

  changeRows(style: Style, window: RowWindow) {
    return this.request<{ total: number; changes: number[] }>(this.path("locate"), { ...style, ...window });
  }

  search(q: string, ignoreSpace: boolean, skip: number) {
    return this.request<{ total: number; matches: Match[] }>(this.path("search", { q, ignoreSpace, skip }));
  }

  lines(file: number, lines: Lines) {
    return this.request<{ text: string }>(this.path(`${file}/lines`, { ...lines }));
  }

  rendered(file: number) {
    return this.request<{ html: string }>(this.path(`${file}/rendered`));
  }

  imageURL(file: number, side: Side) {
    return `${this.apiURL}${this.path(`${file}/image`, { side })}`;
  }

  private path(route: string, query: Record<string, string | number | boolean> = {}) {
    const search = new URLSearchParams(Object.entries(query).map(([name, value]) => [name, String(value)]));
    return `view/${this.id}/${route}${search.size ? `?${search}` : ""}`;
  }
}
