interface Props {
  label: string;
  value: number;
  low: number;
  high: number;
  step: number;
  onSlide: (value: number) => void;
  onRelease?: (value: number) => void;
  describedBy?: string;
}

export function Slider({ label, value, low, high, step, onSlide, onRelease, describedBy }: Props) {
  const shareAt = (number: number) =>
    `${100 * Math.min(Math.max((number - low) / (high - low), 0), 1)}%`;
  return (
    <input
      type="range"
      aria-label={label}
      aria-describedby={describedBy}
      min={low}
      max={high}
      step={step}
      value={value}
      style={{ "--from": shareAt(Math.min(value, 0)), "--to": shareAt(Math.max(value, 0)) }}
      onInput={(event) => onSlide(event.currentTarget.valueAsNumber)}
      onChange={(event) => onRelease?.(event.currentTarget.valueAsNumber)}
    />
  );
}
