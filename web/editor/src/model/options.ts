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

/** What the library says to the user of a terminal, and what that means here. */
const TERMINAL_ADVICE: [RegExp, string][] = [
  [/edit what radialbar presets NAME prints/, "select one of its layers, and change that"],
  [/give it as the flag --[a-z-]+/, "it is a setting of Export"],
  [/--set changes those/, "their sliders change those"],
  [
    /a layer would, with that "bind" and no "fill"/,
    "tick it under the Bind of a layer without a Fill",
  ],
  [/radialbar presets lists them, and a file/, "Presets shows them, and a file"],
  [/radialbar help options lists them/, "Search finds them"],
  [/none, which its key "values" would name/, "none"],
  [/, which radialbar presets lists|; --fill V is short for [^.]*/, ""],
];

/** A text of the library's, with the names of controls in place of flags. */
export function inWordsOfControls(text: string): string {
  return TERMINAL_ADVICE.reduce((said, [advice, here]) => said.replace(advice, here), text).replace(
    /(?<![\w-])--(no-)?([a-z][a-z-]*)/g,
    (flag, no: string | undefined, name: string) =>
      findOption(name) ? titleOf(name) + (no ? " off" : "") : flag,
  );
}

export function helpOf({ help, usually, fallback, type }: Option): string {
  const usual = type === "switch" ? undefined : (usually ?? fallback);
  const when = type === "switch" && fallback === "true" ? "When off: " : "";
  return inWordsOfControls(`${when}${help}.${usual ? ` Default: ${usual}.` : ""}`);
}

/** Everyday words, and what the options' names and help say instead. */
const EVERYDAY_WORDS: [typed: string, meant: string][] = [
  ["glow bloom neon", "halo"],
  ["resize width height dimensions canvas", "size"],
  ["resize enlarge zoom", "scale"],
  ["resize move position", "box"],
  ["number text digits caption", "label"],
  ["arc semicircle", "sweep"],
  ["outline stroke", "border"],
  ["transparent transparency alpha", "opacity"],
  ["mirror", "flip"],
  ["rounded", "corner"],
  ["chunks notches", "segments"],
  ["blink throb", "pulse"],
  ["tween glide", "smooth"],
  ["variable", "named"],
];

/** The options' names are American, and their help is British. */
function plain(text: string): string {
  return text.toLowerCase().replaceAll("colour", "color").replaceAll("centre", "center");
}

/** Any image can be a nine-patch, though no option is named for that. */
export const takesPatch = ({ type }: Option) => type === "image" || type === "images";

/** Those that have each word in their name come first. */
export function searchOptions(options: Option[], query: string): Option[] {
  const words = plain(query).split(/[\s-]+/);
  const meanings = (word: string) =>
    EVERYDAY_WORDS.filter(([typed]) => typed.split(" ").some((one) => word.startsWith(one))).map(
      ([, meant]) => meant,
    );
  const hasAll = (text: string) =>
    words.every((word) => [word, ...meanings(word)].some((one) => plain(text).includes(one)));
  const textOf = (option: Option) =>
    [
      option.name,
      option.help,
      option.type === "seconds" ? "motion animation" : "",
      option.choices,
      takesPatch(option) ? "9 nine slice patch" : "",
    ].join();
  return options
    .filter((option) => hasAll(textOf(option)))
    .sort((a, b) => Number(hasAll(b.name)) - Number(hasAll(a.name)));
}
