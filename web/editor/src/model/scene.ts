// A scene is the JSON of a scene file, and is never changed in place.
import type { Value } from "../engine/table";
import { filesTakenBy, findOption } from "./options";

export type Values = Partial<Record<string, Value>>;
export type Scene = Values;

/** A layer's index, or the top level. */
export type Target = number | "top";

export function layersOf(scene: Scene): Values[] {
  return (scene.layers ?? []) as Values[];
}

export function withLayers(scene: Scene, layers: Values[]): Scene {
  return { ...without(scene, (name) => name === "layers"), layers: layers as Value[] };
}

export function valuesAt(scene: Scene, target: Target): Values {
  return target === "top" ? scene : (layersOf(scene)[target] ?? {});
}

export function without<All extends Values>(values: All, goes: (name: string) => boolean): All {
  return Object.fromEntries(Object.entries(values).filter(([name]) => !goes(name))) as All;
}

/** An undefined value takes its key away. */
export function merged(values: Values, changes: Values): Values {
  const all = { ...values, ...changes };
  return without(all, (name) => all[name] === undefined);
}

export function changed(scene: Scene, target: Target, changes: Values): Scene {
  const layers = layersOf(scene);
  if (target === "top" && !scene.layers) return merged(scene, changes);
  if (target === "top") return withLayers(merged(scene, changes), layers);
  return withLayers(
    scene,
    layers.map((layer, i) => (i === target ? merged(layer, changes) : layer)),
  );
}

function mapLevels(scene: Scene, change: (values: Values) => Values): Scene {
  return scene.layers ? withLayers(change(scene), layersOf(scene).map(change)) : change(scene);
}

function isObject(json: unknown): json is Values {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}

/** "no-aa": true is "aa": false, and a control knows only the second. */
function withoutNegations(values: Values): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]) => {
      const plain = name.replace(/^no-/, "");
      const isNegated = findOption(plain)?.type === "switch" && !(plain in values);
      return isNegated && typeof value === "boolean" ? [plain, !value] : [name, value];
    }),
  );
}

/** Gives nothing unless the text has a scene's shape. Its values are for the library to judge. */
export function parseScene(text: string): Scene | undefined {
  try {
    const json: unknown = JSON.parse(text.replace(/^\uFEFF/, ""));
    if (!isObject(json)) return undefined;
    const { layers = [] } = json;
    if (!Array.isArray(layers) || !layers.every(isObject)) return undefined;
    return mapLevels(json, withoutNegations);
  } catch {
    return undefined;
  }
}

function format(value: Value | undefined, indent: string): string {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = isList
    ? value.map((item) => format(item, inner))
    : Object.entries(value).map(([key, item]) => `${JSON.stringify(key)}: ${format(item, inner)}`);
  const [open, close] = isList ? "[]" : "{}";
  if (Object.values(value).every((item) => isList && typeof item !== "object"))
    return `${open}${items.join(", ")}${close}`;
  return `${open}\n${inner}${items.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** With a list of plain values on one line. */
export function formatScene(scene: Scene): string {
  return `${format(scene as Value, "")}\n`;
}

const FRAGMENT = /#[a-z]+=[^#]*$/;

/** Passes each file's name through a function, and keeps a fragment such as #xywh=0,0,8,8. */
export function renameFiles(scene: Scene, rename: (name: string) => string): Scene {
  const renamed = (value: Value): Value => {
    if (typeof value !== "string") return Array.isArray(value) ? value.map(renamed) : value;
    return rename(value.replace(FRAGMENT, "")) + (FRAGMENT.exec(value)?.[0] ?? "");
  };
  return mapLevels(scene, (values) =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [
        name,
        value && filesTakenBy(findOption(name)).length > 0 ? renamed(value) : value,
      ]),
    ),
  );
}

/** It may hold the name of a built-in palette too. */
export function filesNamedIn(scene: Scene): Set<string> {
  const names = new Set<string>();
  renameFiles(scene, (name) => (names.add(name), name));
  return names;
}
