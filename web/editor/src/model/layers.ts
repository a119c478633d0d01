// Changes to a scene's structure. Each keeps the picture of the layers that it leaves alone, for
// which it needs the library's report on the scene.
import type { Readings, Report } from "../engine/table";
import { findOption, spell } from "./options";
import { layersOf, merged, type Scene, type Values, withLayers, without } from "./scene";

/** These change from frame to frame, and would be pinned if a layer had them as its own. */
const STATE = new Set(["fill", "intro", "time"]);

const belongsToLayers = (name: string) => findOption(name)?.scope === "layer";

function valuesFrom(readings: Readings, origin: string): Values {
  return Object.fromEntries(
    Object.entries(readings).flatMap(([name, reading]) =>
      reading?.origin === origin && reading.value !== undefined ? [[name, reading.value]] : [],
    ),
  );
}

/** The library refuses a top-level value that reaches nothing. */
function reachesNothing(name: string, report: Report, layers = report.layers): boolean {
  if (!belongsToLayers(name) || report.top[name]?.applies) return false;
  if (STATE.has(name)) return !layers.some((layer) => layer[name]?.applies);
  return !layers.some((layer) => layer[name]?.origin === "inherited");
}

/** The same picture with its preset written out, so that the preset's layers can be changed. */
export function unpackPreset(scene: Scene, report: Report): Scene {
  const given = without(valuesFrom(report.top, "inherited"), (name) =>
    reachesNothing(name, report),
  );
  const top = merged(given, { ...scene, preset: undefined });
  if (report.isFlat) return top;
  const own = layersOf(scene);
  const behind = report.layers.slice(0, report.layers.length - own.length);
  return withLayers(top, [...behind.map((layer) => valuesFrom(layer, "own")), ...own]);
}

/** The same picture with a list of layers, at a size that more layers will not change. */
export function toLayers(scene: Scene, report: Report): Scene {
  const sized = merged(scene, { size: scene.size ?? report.top.size?.value });
  if (scene.layers) return sized;
  const moves = (name: string) =>
    belongsToLayers(name) && !STATE.has(name) && !report.top[name]?.applies;
  return withLayers(without(sized, moves), [without(sized, (name) => !moves(name))]);
}

/** The top level's values that only this layer took go with it. */
export function withoutLayer(scene: Scene, report: Report, index: number): Scene {
  const others = report.layers.filter((_, i) => i !== index);
  return withLayers(
    without(scene, (name) => reachesNothing(name, report, others)),
    layersOf(scene).filter((_, i) => i !== index),
  );
}

/** The names among these values that none of the kinds can take. */
export function misfits(values: Values, kinds: string[]): string[] {
  return Object.keys(values).filter((name) => {
    const option = findOption(name);
    return option && !kinds.some((kind) => option.kinds.includes(kind));
  });
}

export function kindOf(layer: Readings | undefined): string {
  return spell(layer?.kind?.value);
}

// A hidden layer is one that paints nothing, so that the JSON, the command, a link and an export
// all agree with the preview.

export function isHidden(layer: Values): boolean {
  return layer.opacity === 0;
}

/** Opacity leaves text and wireframes as they are. */
export function hidingValues(layer: Readings | undefined): Values {
  return merged(
    { opacity: 0 },
    {
      "label-color": layer?.["label-color"]?.applies ? "none" : undefined,
      "mark-labels": layer?.["mark-labels"]?.value === true ? false : undefined,
      wireframe: layer?.wireframe?.value === true ? false : undefined,
    },
  );
}
