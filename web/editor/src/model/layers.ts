// A scene's layers as a tree, and changes to its structure.
import type { Level, Report, Value } from "../engine/table";
import { findOption, spell } from "./options";
import {
  isObject,
  isSame,
  isSamePath,
  layersOf,
  merged,
  originOf,
  type Path,
  presetOf,
  type Scene,
  TOP,
  type Values,
  withLayers,
  without,
} from "./scene";

export interface Layer {
  path: Path;
  values: Values;
  /** As "2", or as "2.1" for the first layer in that part. */
  number: string;
  /** From back to front, so a preset's come first. */
  children: Layer[];
}

/** A preset without layers counts as one, unless its user's options are all there is to it. */
function pathsUnder(values: Values, path: Path): [Path, Values][] {
  const own = layersOf(values).map((layer, i): [Path, Values] => [[...path, i], layer]);
  const preset = presetOf(values);
  if (!preset) return own;
  const inner = pathsUnder(preset, [...path, "preset"]);
  const isListed = inner.length === 0 && (own.length > 0 || isObject(values.preset));
  return isListed ? [[[...path, "preset"], preset], ...own] : [...inner, ...own];
}

export function treeOf(holder: Values, at: Path = TOP, prefix = ""): Layer[] {
  return pathsUnder(holder, at).map(([path, values], i) => {
    const number = `${prefix}${i + 1}`;
    return { path, values, number, children: treeOf(values, path, `${number}.`) };
  });
}

export function flatten(tree: Layer[]): Layer[] {
  return tree.flatMap((layer) => [layer, ...flatten(layer.children)]);
}

export function levelIn(report: Report | undefined, path: Path): Level | undefined {
  return report?.find((level) => isSamePath(level.path, path));
}

const artOf = (values: Values) => values.sprite ?? values.mask ?? values.empty;

/** Its name, or else that of its preset, of its art or of its kind. */
export function titleOfLayer(values: Values, level: Level | undefined): string {
  const preset = presetOf(values);
  const ofPreset = preset ? (originOf(preset)?.name ?? artOf(preset) ?? "part") : values.preset;
  return spell(
    values.name ?? ofPreset ?? artOf(values) ?? level?.readings.kind?.value ?? values.kind,
  );
}

function hasPictureKeys(values: Values): boolean {
  return Object.keys(values).some((name) => findOption(name)?.scope === "picture");
}

/**
 * A layer that looks, in a box of the size that it has alone, as it does alone. So it is a part, if
 * it has values that only a picture can have, or if that size has room beyond its bar, as for a tip.
 */
export function layerOf(values: Values, alone?: Level): Values {
  const size = alone?.readings.size?.value as number[];
  if (alone && !isSame(alone.frame, [0, 0, ...size]))
    return { preset: { ...values, size, box: alone.frame } };
  return hasPictureKeys(values) ? { preset: values as Value } : values;
}

function staysOnTop(name: string): boolean {
  const option = findOption(name);
  if (!option || name === "background") return true;
  return !["box", "bind", "show"].includes(name) && (option.isRootOnly || option.reachesParts);
}

/** What was the whole picture, as one layer with its label and its backdrops. */
function wholeAsLayer(own: Values, { frame, readings }: Level): Values {
  const size = readings.size?.value as number[];
  const all = [0, 0, ...size];
  if (own.preset) return { box: all, ...own };
  const layer = merged(own, { box: readings.box?.applies ? frame : undefined });
  // A picture's label is sized and placed by the picture, and a layer's by its box.
  const needsPicture = hasPictureKeys(own) || (own.label && !isSame(frame, all));
  return needsPicture ? { preset: { ...layer, size }, box: all } : layer;
}

/**
 * The same picture with a list of layers, where neither another layer nor another size will move
 * those that it has. Without a report on the scene, it only gains the list.
 */
export function pinned(scene: Scene, report: Report | undefined): Scene {
  const top = levelIn(report, TOP);
  if (!top) return scene.layers || scene.preset ? scene : withLayers(scene, [{}]);
  const size = top.readings.size?.value;
  if (!scene.layers) {
    const own = without(scene, staysOnTop);
    const rest = without(scene, (name) => name in own);
    return withLayers({ ...rest, size }, [wholeAsLayer(own, top)]);
  }
  const layers = layersOf(scene).map((layer, i) => {
    const box = levelIn(report, [i])?.readings.box;
    return box?.applies && box.origin === "default" ? { ...layer, box: box.value } : layer;
  });
  return withLayers({ size, ...scene }, layers);
}

// A hidden layer is one that paints nothing, so that the JSON, the command, a link and an export
// all agree with the preview.

export function isHidden(layer: Values): boolean {
  return layer.opacity === 0;
}

/** Opacity fades all of a part, but leaves a plain layer's text and wireframe as they are. */
export function hidingValues(own: Values, level: Level | undefined): Values {
  if (own.preset) return { opacity: 0 };
  const hasText = level ? level.readings["label-color"]?.applies : own.label || own["mark-labels"];
  const hasWires = level ? level.readings.wireframe?.value : own.wireframe;
  return merged(
    { opacity: 0 },
    { "label-color": hasText ? "none" : undefined, wireframe: hasWires ? false : undefined },
  );
}
