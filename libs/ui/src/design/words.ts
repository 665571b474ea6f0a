/** "12,345". The first call of toLocaleString would cost a page 20 ms. */
export const grouped = (count: number) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** "1 comment", "2 comments". */
export const counted = (count: number, noun: string) => `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;

export const baseName = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
