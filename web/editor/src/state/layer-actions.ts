import { batch } from "@preact/signals";
import { assistant } from "../engine/engine";
import type { Report } from "../engine/table";
import { hidingValues, isHidden, toLayers, withoutLayer } from "../model/layers";
import { numbersIn } from "../model/options";
import { changed, layersOf, type Scene, type Values, withLayers } from "../model/scene";
import { select, touched, unpacked } from "./editing";
import { sceneSize, shown } from "./preview";
import { edit, sourceOf, work } from "./work";

function withLayeredScene(action: (scene: Scene, report: Report) => void): void {
  const report = shown.value?.report;
  if (!report) return;
  batch(() => {
    touched.value = undefined;
    action(toLayers(unpacked.value, report), report);
  });
}

/** Takes the new order as a list of old indices, or of new layers. */
function arrange(scene: Scene, order: (number | Values)[], selected: number): void {
  const old = layersOf(scene);
  const { unhiding } = work.value;
  edit({
    scene: withLayers(
      scene,
      order.map((item) => (typeof item === "number" ? (old[item] ?? {}) : item)),
    ),
    unhiding: order.map((item) => (typeof item === "number" ? unhiding[item] : undefined)),
  });
  select(selected);
}

const indicesOf = (scene: Scene) => layersOf(scene).map((_, i) => i);

/** A small bar in the middle, in plain sight and ready to be dragged. */
function newLayer(report: Report): Values {
  const [width = 0, height = 0] = numbersIn(report.top.size?.value) ?? [];
  const box = [width / 4, height / 4, width / 2, height / 2].map(Math.ceil);
  return { kind: width > 2 * height ? "bar" : "ring", box };
}

export function addLayer(values?: Values): void {
  withLayeredScene((scene, report) =>
    arrange(scene, [...indicesOf(scene), values ?? newLayer(report)], layersOf(scene).length),
  );
}

/** It lies in the middle, at the size that it would have alone, as far as there is room. */
export async function addLayerOfFiles(values: Values): Promise<void> {
  const source = sourceOf({ ...work.value, scene: values });
  // If the values clash, the preview will say so.
  const alone = await assistant.call("measure", source).catch(() => undefined);
  const [width = 0, height = 0] = sceneSize.value;
  if (!alone) return addLayer(values);
  const factor = Math.min(1, width / alone.width, height / alone.height);
  const [w, h] = [Math.ceil(factor * alone.width), Math.ceil(factor * alone.height)];
  addLayer({ ...values, box: [(width - w) >> 1, (height - h) >> 1, w, h] });
}

export function copyLayer(index: number): void {
  withLayeredScene((scene) =>
    arrange(scene, indicesOf(scene).toSpliced(index, 0, index), index + 1),
  );
}

export function moveLayer(from: number, to: number): void {
  withLayeredScene((scene) => {
    if (from !== to && layersOf(scene)[to])
      arrange(scene, indicesOf(scene).toSpliced(from, 1).toSpliced(to, 0, from), to);
  });
}

export function deleteLayer(index: number): void {
  withLayeredScene((scene, report) => {
    if (layersOf(scene).length < 2) return;
    const unhiding = work.value.unhiding.toSpliced(index, 1);
    edit({ scene: withoutLayer(scene, report, index), unhiding });
    select(Math.max(index - 1, 0));
  });
}

export function toggleLayer(index: number): void {
  withLayeredScene((scene, report) => {
    const layer = layersOf(scene)[index] ?? {};
    const unhiding = [...work.value.unhiding];
    if (isHidden(layer)) {
      edit({ scene: changed(scene, index, { opacity: undefined, ...unhiding[index] }) });
      return;
    }
    const hiding = hidingValues(report.layers[index]);
    unhiding[index] = Object.fromEntries(Object.keys(hiding).map((name) => [name, layer[name]]));
    edit({ scene: changed(scene, index, hiding), unhiding });
  });
}
