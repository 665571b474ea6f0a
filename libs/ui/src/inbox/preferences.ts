import { signal } from "@preact/signals";
import { toastError } from "../design/toast";
import { post, read } from "./api";
import type { Settings } from "./types";

export const settings = signal<Settings | undefined>(undefined);

const keep = (request: Promise<Settings>) =>
  request.then((stored) => {
    settings.value = stored;
  }, toastError);

export const loadSettings = () => keep(read("settings"));

export const saveSettings = (change: Partial<Settings>) => keep(post("settings", change));
