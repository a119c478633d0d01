// The library's table, which is the editor's only list of options.
import type { Option, Table, Value } from "../engine/table";

export const table: Table = { options: [], presets: [] };

export function findOption(name: string): Option | undefined {
  return table.options.find((option) => option.name === name);
}

export type FileSort = "image" | "font" | "palette";

const FILES_BY_TYPE: Partial<Record<string, FileSort[]>> = {
  image: ["image"],
  images: ["image"],
  path: ["font"],
  palette: ["palette", "image"],
};

/** The sorts of file that an option of a scene can name. */
export function filesTakenBy(option: Option | undefined): FileSort[] {
  return option && option.scope !== "run" ? (FILES_BY_TYPE[option.type] ?? []) : [];
}

export function titleOf(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

/** A value as a flag has it. A list that holds lists is joined by colons. */
export function spell(value: Value | undefined): string {
  if (value === undefined) return "";
  if (Array.isArray(value)) return value.map(spell).join(value.some(Array.isArray) ? ":" : ",");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A number where the text is one. Anything else, such as 40% or 350/500, is for the library. */
export function numberOrText(text: string): number | string {
  return /^-?\d{1,15}(\.\d+)?$/.test(text.trim()) ? Number(text) : text;
}

export function numbersIn(value: Value | undefined): number[] | undefined {
  const items = Array.isArray(value) ? value.flat() : undefined;
  return items?.every((item) => typeof item === "number") ? items : undefined;
}

export function helpOf({ help, usually, fallback, type }: Option): string {
  if (type === "switch") return fallback === "true" ? `When off: ${help}.` : `${help}.`;
  const usual = usually ?? fallback;
  return usual ? `${help}. Default: ${usual}.` : `${help}.`;
}
