// Adding, arranging, hiding and deleting layers.
import { assistant } from "../engine/engine";
import { expandReport } from "../engine/table";
import { hidingValues, isHidden, layerOf, pinned } from "../model/layers";
import { numbersIn } from "../model/options";
import {
  changed,
  keyOf,
  layersOf,
  merged,
  type Path,
  replaced,
  TOP,
  type Values,
  valuesAt,
  withLayers,
} from "../model/scene";
import type { Point } from "../stage/view";
import { freshReport, revise, type Revision, target, titlesOf, withWayMade } from "./editing";
import { levelAt } from "./preview";
import { sourceOf, type Work, work } from "./work";

/** For a scene that has never been drawn. */
const USUAL_SIDE = 256;

/** What a hidden layer needs to show again goes with it, and with the part that it is in. */
function rehomed({ unhiding }: Work, moves: [from: Path, to: Path][], list: Path) {
  const isUnder = (key: string, path: Path) => `${key}/`.startsWith(`${keyOf(path)}/`);
  const entries = Object.entries(unhiding);
  const index = (key: string) => Number(key.split("/")[list.length]);
  return Object.fromEntries([
    ...entries.filter(([key]) => !isUnder(key, [...list, index(key)])),
    ...moves.flatMap(([from, to]) =>
      entries
        .filter(([key]) => isUnder(key, from))
        .map(([key, values]) => [keyOf(to) + key.slice(keyOf(from).length), values] as const),
    ),
  ]);
}

// ---- Adding

/** The work with a list of layers that a new one will leave as they are. */
async function layered(from: Work): Promise<Work> {
  const scene = pinned(from.scene, await freshReport());
  const isNowPart = from.scene.preset && !scene.preset;
  const unhiding = isNowPart ? rehomed(from, [[["preset"], [0, "preset"]]], TOP) : from.unhiding;
  return { ...from, scene, unhiding, shelves: from.scene.layers ? from.shelves : {} };
}

/** `make` is given the picture's size. */
function add(make: (room: number[]) => Promise<Values>, onTop: Values = {}): void {
  revise(async (from) => {
    const { scene, ...rest } = await layered(from);
    const room = numbersIn(levelAt(TOP)?.readings.size?.value) ?? [USUAL_SIDE, USUAL_SIDE];
    const layers = [...layersOf(scene), await make(room)];
    const selected = [layers.length - 1];
    return { ...rest, scene: withLayers(merged(scene, onTop), layers), selected };
  });
}

/** A small bar in the middle, in plain sight and ready to be dragged. */
export function addLayer(): void {
  add(([width = 0, height = 0]) => {
    const box = [width / 4, height / 4, width / 2, height / 2].map(Math.ceil);
    return Promise.resolve({ kind: width > 2 * height ? "bar" : "ring", box });
  });
}

/** It has the size that it would have alone, or else this share of the picture, and lies within. */
async function boxed(values: Values, room: number[], share: number, middle?: Point) {
  const source = sourceOf({ ...work.value, scene: values });
  // If the values clash, the preview will say so.
  const alone = await assistant.call("measure", source).catch(() => undefined);
  if (!alone) return values;
  const [width = 0, height = 0] = room;
  const factor = Math.min(1, (share * width) / alone.width, (share * height) / alone.height);
  const [w, h] = [Math.ceil(factor * alone.width), Math.ceil(factor * alone.height)];
  const { x, y } = middle ?? { x: width / 2, y: height / 2 };
  const start = (at: number, most: number) => Math.max(Math.min(Math.floor(at), most), 0);
  return {
    ...values,
    box: [start(x - w / 2, width - w), start(y - h / 2, height - h), w, h],
  };
}

export function addPart(preset: string, middle?: Point): void {
  add((room) => boxed({ preset }, room, 1 / 2, middle));
}

/** `onTop` has what only the whole picture can take, such as a palette. */
export function addLayerOfFiles(values: Values, onTop: Values): void {
  add(async (room) => {
    const source = sourceOf({ ...work.value, scene: values });
    const alone = await assistant.call("report", source).catch(() => undefined);
    return boxed(layerOf(values, alone && expandReport(alone)[0]), room, 1);
  }, onTop);
}

// ---- Arranging

/** A layer's place in its list. A preset without layers is in none. */
export function placeOf(path: Path) {
  const [list, index] = [path.slice(0, -1), path.at(-1)];
  if (typeof index !== "number") return undefined;
  const holder = valuesAt(work.value.scene, list);
  const indices = layersOf(holder).map((_, i) => i);
  return { list, index, indices, canGo: indices.length > 1 || holder.preset !== undefined };
}

/** Takes the list's new order as its old indices. */
function arranged(from: Work, list: Path, order: number[], selected: number): Work & Revision {
  const scene = replaced(from.scene, list, (holder) => {
    const layers = order.map((i) => layersOf(holder)[i] ?? {});
    return layers.length > 0 ? withLayers(holder, layers) : merged(holder, { layers: undefined });
  });
  const moves = order.map((old, i): [Path, Path] => [
    [...list, old],
    [...list, i],
  ]);
  const unhiding = rehomed(from, moves, list);
  return { ...from, scene, unhiding, shelves: {}, selected: [...list, selected] };
}

/** A picture that is one layer becomes two. */
export function copyLayer(): void {
  revise(async (from) => {
    const place = placeOf(target.value);
    if (!place)
      return from.scene.layers ? undefined : arranged(await layered(from), TOP, [0, 0], 1);
    const { list, index, indices } = place;
    return arranged(from, list, indices.toSpliced(index, 0, index), index + 1);
  });
}

export function moveLayer(path: Path, to: number): void {
  revise((from) => {
    const { list = TOP, index = to, indices = [] } = placeOf(path) ?? {};
    const order = indices.toSpliced(index, 1).toSpliced(to, 0, index);
    return Promise.resolve(to in indices ? arranged(from, list, order, to) : undefined);
  });
}

export function deleteLayer(): void {
  revise(async (from) => {
    const place = placeOf(target.value);
    if (!place?.canGo) return undefined;
    const { list, index, indices } = place;
    const rest = arranged(from, list, indices.toSpliced(index, 1), Math.max(index - 1, 0));
    const { scene, removed } = await withWayMade(from, rest.scene);
    const notice = removed[0] && `Removed what no other layer can take: ${titlesOf(removed)}.`;
    return { ...rest, scene, notice };
  });
}

export function toggleLayer(path: Path): void {
  revise(async ({ scene, unhiding }) => {
    const layer = valuesAt(scene, path);
    if (isHidden(layer))
      return { scene: changed(scene, path, { opacity: undefined, ...unhiding[keyOf(path)] }) };
    const hiding = hidingValues(layer, (await freshReport()) && levelAt(path));
    const own = Object.fromEntries(Object.keys(hiding).map((name) => [name, layer[name]]));
    return { scene: changed(scene, path, hiding), unhiding: { ...unhiding, [keyOf(path)]: own } };
  });
}
