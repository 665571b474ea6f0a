/** "1 comment", "2 comments". */
export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const baseName = (path: string) => path.split(/[\\/]/).at(-1) ?? path;

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
