/** The JSON of config.Page. */
export interface Settings {
  displayName: string;
  theme: { mode: string };
  permissionMode: string;
  quickLabels: { text: string; tip: string }[];
  conventionalComments: boolean;
  conventionalLabels: { label: string; display?: string }[] | null;
  planSave: { enabled: boolean; customPath: string };
  diffOptions: { defaultDiffType: string; diffStyle: string; overflow: string; hideWhitespace: boolean };
  obsidian: {
    enabled: boolean;
    vaultPath: string;
    folder: string;
    filenameFormat?: string;
    filenameSeparator?: string;
  };
  bear: { enabled: boolean; customTags?: string; tagPosition?: string };
  octarine: { enabled: boolean; workspace: string; folder: string };
}

/** Some settings, of which a group may be given in part. */
export type SettingsChange = {
  [Key in keyof Settings]?: Settings[Key] extends unknown[] ? Settings[Key] : Partial<Settings[Key]>;
};
