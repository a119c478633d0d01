// Numbers as sliders need them.
import type { Option, Value } from "../engine/table";
import { spell } from "./options";

export interface Measure {
  number: number;
  /** Kept while it slides: the + of a relative trail, and a percentage's sign. */
  prefix: string;
  suffix: string;
}

export interface Reach {
  low: number;
  high: number;
  step: number;
}

export const clamp = (number: number, low: number, high: number) =>
  Math.min(Math.max(number, low), high);

export const tidy = (number: number) => +number.toFixed(4);

export function measureOf(value: Value | undefined): Measure | undefined {
  const [, prefix = "", digits, suffix = ""] = /^(\+?)(-?\d*\.?\d+)(%?)$/.exec(spell(value)) ?? [];
  return digits ? { number: Number(digits), prefix, suffix } : undefined;
}

export function valueOf({ number, prefix, suffix }: Measure): Value {
  return prefix || suffix ? `${prefix}${tidy(number)}${suffix}` : tidy(number);
}

/** How far a slider is worth going, for each type of number, in a picture of this side. */
const REACHES: Partial<Record<string, (side: number) => [high: number, step: number]>> = {
  share: () => [1, 0.01],
  trail: () => [1, 0.01],
  time: () => [1, 0.01],
  angle: () => [360, 1],
  count: () => [32, 1],
  grid: () => [12, 1],
  amount: () => [4, 0.05],
  seconds: () => [4, 0.05],
  pixels: (side) => [Math.max(Math.round(side / 8), 16), 0.5],
  length: (side) => [Math.round(side / 2), 0.5],
};

export const isNumberType = (type: string) => type in REACHES;

/** The useful part of the option's range. Its field still takes the rest. */
export function reachOf(option: Option, suffix: string, side: number): Reach {
  if (suffix) return { low: option.excludesLow ? 1 : 0, high: 100, step: 1 };
  // Pixels without a default are a limit on a texture's side.
  if (option.unit === "px" && !option.fallback) return { low: 256, high: 8192, step: 256 };
  const [usual, fine] = REACHES[option.type]?.(side) ?? [1, 0.01];
  const fallback = Number(option.fallback) || 0;
  const [far, step] = fallback > usual ? [4 * fallback, Math.ceil(fine)] : [usual, fine];
  if (option.high <= option.low) return { low: 0, high: far, step };
  const first = Math.ceil(Math.max(option.low, -far) / step) * step;
  const low = option.excludesLow && first === option.low ? first + step : first;
  return { low: tidy(low), high: Math.min(option.high, far), step };
}
