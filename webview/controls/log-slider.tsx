import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { NumberFieldProps } from './integer-field';

const STEPS = 100;

interface LogSliderProps extends NumberFieldProps {
  readonly format: (value: number) => string;
}

/** Each step multiplies the value by the same factor. */
export function LogSlider({
  label,
  min,
  max,
  value,
  format,
  onChange,
}: LogSliderProps): JSX.Element {
  // The value may come back late from the extension, and must not pull the thumb from the user's hand.
  const [heldStep, setHeldStep] = useState<number | null>(null);
  const valueAt = (step: number): number =>
    Number((min * (max / min) ** (step / STEPS)).toPrecision(3));
  const shown = format(heldStep === null ? value : valueAt(heldStep));
  return (
    <span class="slider">
      <input
        type="range"
        min={0}
        max={STEPS}
        value={heldStep ?? Math.round((STEPS * Math.log(value / min)) / Math.log(max / min))}
        aria-label={label}
        aria-valuetext={shown}
        onInput={({ currentTarget }) => {
          setHeldStep(currentTarget.valueAsNumber);
          onChange(valueAt(currentTarget.valueAsNumber));
        }}
        onBlur={() => setHeldStep(null)}
      />
      <span aria-hidden="true">{shown}</span>
    </span>
  );
}
