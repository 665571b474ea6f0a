// A browser that blocks third-party cookies denies a frame its storage too, and few apps survive that.
// The stand-in lives in window.name, which outlasts a reload and can be read at once. The review page keeps a copy.
import { tell } from "./channel";

const AREAS = ["localStorage", "sessionStorage"] as const;
type Items = Record<string, string>;

function isDenied(): boolean {
  try {
    return !window.localStorage;
  } catch {
    return true;
  }
}

function restore(): Record<string, Items> {
  try {
    return Object(JSON.parse(window.name));
  } catch {
    return {};
  }
}

function standIn(items: Items, save: () => void): Storage {
  const read = (key: string) => (Object.hasOwn(items, key) ? items[key] : undefined);
  const write = (key: string, value?: string) => {
    if (value === undefined) delete items[key];
    else items[key] = value;
    save();
    return true;
  };
  const methods = {
    get length() {
      return Object.keys(items).length;
    },
    key: (index: number) => Object.keys(items)[index] ?? null,
    getItem: (key: string) => read(key) ?? null,
    setItem: (key: string, value: unknown) => void write(key, String(value)),
    removeItem: (key: string) => void write(key),
    clear: () => void Object.keys(items).map((key) => write(key)),
  };
  return new Proxy(items, {
    get: (_, key: string) => (key in methods ? Reflect.get(methods, key) : read(key)),
    set: (_, key: string, value) => write(key, String(value)),
    deleteProperty: (_, key: string) => write(key),
  }) as Storage;
}

export function provideStorage(): void {
  if (!isDenied()) return;
  const stored = restore();
  let isQueued = false;
  const save = () => {
    if (isQueued) return;
    isQueued = true;
    queueMicrotask(() => {
      isQueued = false;
      window.name = JSON.stringify(stored);
      tell({ type: "stored", stored: window.name });
    });
  };
  for (const area of AREAS) {
    const items: Items = Object(stored[area]);
    stored[area] = items;
    Object.defineProperty(window, area, { value: standIn(items, save), configurable: true });
  }

  const { open } = IDBFactory.prototype;
  IDBFactory.prototype.open = function (...given) {
    tell({ type: "databaseDenied" });
    return open.apply(this, given);
  };
}
