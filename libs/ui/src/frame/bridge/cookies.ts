/** Under <label>.localhost the frame is a third party to the review, and browsers keep only its partitioned cookies. */
export function partitionCookies(): void {
  const { get, set } = Object.getOwnPropertyDescriptor(Document.prototype, "cookie") ?? {};
  if (!location.hostname.endsWith(".localhost") || !set) return;
  Object.defineProperty(Document.prototype, "cookie", {
    get,
    set(cookie: string) {
      set.call(this, `${String(cookie).replace(/;\s*domain=[^;]*/gi, "")}; SameSite=None; Secure; Partitioned`);
    },
  });
}
