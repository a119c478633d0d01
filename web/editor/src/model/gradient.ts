// Paint as a list of stops. It reads only the library's own spelling, such as "#ff000080@0.5".
import type { Value } from "../engine/table";

export interface Stop {
  color: string;
  at: number;
}

const STOP = /^(#[0-9a-f]{6}(?:[0-9a-f]{2})?)(?:@([\d.e-]+))?$/;

const evenPlace = (index: number, count: number) => index / Math.max(count - 1, 1);

export function stopsOf(paint: Value | undefined): Stop[] | undefined {
  const items = Array.isArray(paint) ? paint : [paint];
  const parts = items.map((item) => (typeof item === "string" ? STOP.exec(item) : null));
  const placed = parts.filter((part) => part?.[2]).length;
  if (items.length === 0 || parts.includes(null) || (placed > 0 && placed < items.length))
    return undefined;
  return parts.map((part, i) => ({
    color: part?.[1] ?? "",
    at: Number(part?.[2] ?? evenPlace(i, items.length)),
  }));
}

export function isEven(stops: Stop[]): boolean {
  return stops.every(({ at }, i) => at === evenPlace(i, stops.length));
}

export function spreadEvenly(stops: Stop[]): Stop[] {
  return stops.map(({ color }, i) => ({ color, at: evenPlace(i, stops.length) }));
}

export function paintOf(stops: Stop[]): Value {
  if (stops.length === 1) return stops[0]?.color ?? "";
  return stops.map(({ color, at }) => (isEven(stops) ? color : `${color}@${+at.toFixed(4)}`));
}

/** As a CSS image, for a swatch. */
export function swatchOf(stops: Stop[]): string {
  const list = stops.length === 1 ? [...stops, ...stops] : stops;
  return `linear-gradient(90deg, ${list.map(({ color, at }) => `${color} ${100 * at}%`).join()})`;
}

export function reversed(stops: Stop[]): Stop[] {
  const mirrored = stops.map(({ color, at }) => ({ color, at: 1 - at })).reverse();
  return isEven(stops) ? spreadEvenly(mirrored) : mirrored;
}

/** The new stop begins with the colour of the one before it. One colour gains a second end. */
export function withStopAt(stops: Stop[], at: number): { stops: Stop[]; index: number } {
  if (stops.length === 1) return { stops: spreadEvenly([...stops, ...stops]), index: 1 };
  const index = stops.findLastIndex((stop) => stop.at <= at) + 1;
  const { color = "" } = stops[Math.max(index - 1, 0)] ?? {};
  return { stops: stops.toSpliced(index, 0, { color, at }), index };
}
