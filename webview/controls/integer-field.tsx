import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

export interface NumberFieldProps {
  readonly label: string;
  readonly min: number;
  readonly max: number;
  readonly value: number;
  readonly onChange: (value: number) => void;
}

/** Reports a value on Enter or on leaving, brought within its bounds. */
export function IntegerField({ label, min, max, value, onChange }: NumberFieldProps): JSX.Element {
  const [draft, setDraft] = useState<string | null>(null);
  return (
    <input
      type="number"
      class="integer"
      aria-label={label}
      min={min}
      max={max}
      value={draft ?? value}
      style={{ width: `${Math.max(2, String(max).length) + 1.5}ch` }}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onChange={({ currentTarget: { valueAsNumber } }) => {
        setDraft(null);
        if (Number.isNaN(valueAsNumber)) return;
        onChange(Math.max(min, Math.min(max, Math.round(valueAsNumber))));
      }}
    />
  );
}
