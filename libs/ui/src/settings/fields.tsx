// The rows of the settings dialog. Each saves when it changes.

interface Field<T> {
  label: string;
  value: T;
  save: (value: T) => void;
}

export function TextSetting({
  label,
  value,
  save,
  placeholder,
  list,
}: Field<string> & { placeholder?: string; list?: string }) {
  return (
    <label class="setting">
      <span>{label}</span>
      <input
        class="field"
        defaultValue={value}
        placeholder={placeholder}
        list={list}
        onChange={(event) => save(event.currentTarget.value.trim())}
      />
    </label>
  );
}

export function ChoiceSetting({ label, value, save, choices }: Field<string> & { choices: Record<string, string> }) {
  return (
    <label class="setting">
      <span>{label}</span>
      <select class="field" onChange={(event) => save(event.currentTarget.value)}>
        {Object.entries(choices).map(([choice, words]) => (
          <option key={choice} value={choice} selected={choice === value}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function SwitchSetting({ label, value, save }: Field<boolean>) {
  return (
    <label class="row switch-setting">
      <input type="checkbox" checked={value} onChange={(event) => save(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
