// Where the selection lies, in the scene's own coordinates, which --scale has not yet multiplied.
import { computed } from "@preact/signals";
import { numbersIn, spell } from "../model/options";
import { settingOf } from "../state/editing";
import { fill } from "../state/playback";
import { frameWidth, moment, sceneSize, shown } from "../state/preview";
import { type Point, zoom } from "./view";

/** Screen pixels for one of the scene's. */
export const magnification = computed(
  () => (zoom.value * frameWidth.value) / (sceneSize.value[0] ?? 1),
);

/** The user's own, where they are plain, since they are newer during a drag. */
export function numbersOf(name: string): number[] | undefined {
  const { own, value } = settingOf(name);
  return numbersIn(own) ?? numbersIn(value);
}

/** A mesh has no box, and counts from the picture's corner. */
export function boxOrigin(): Point {
  const [x = 0, y = 0] = numbersOf("box") ?? [];
  return { x, y };
}

export function pivot(): Point {
  const [, , width = 0, height = 0] = numbersOf("box") ?? [];
  const [x = width / 2, y = height / 2] = numbersOf("center") ?? [];
  return { x, y };
}

/** From the box's corner to the picture, for the points that flip and rotate with the bar. */
export function pose(): DOMMatrix {
  const number = (name: string) => Number(settingOf(name).value ?? 0);
  const flip = spell(settingOf("flip").value);
  const turn = number("turn") && number("turn") * fill.value;
  const spin = number("spin") && number("spin") * (moment.value?.time ?? number("time"));
  const { x, y } = pivot();
  return new DOMMatrix()
    .translate(boxOrigin().x + x, boxOrigin().y + y)
    .rotate(number("rotate") + turn + spin)
    .scale(flip.includes("x") ? -1 : 1, flip.includes("y") ? -1 : 1)
    .translate(-x, -y);
}

/** Of the layers whose boxes hold the point, the smallest, and of those the frontmost. */
export function layerAt({ x, y }: Point): number | undefined {
  const holding = (shown.value?.report.layers ?? []).flatMap((layer, index) => {
    const [left = 0, top = 0, width = 0, height = 0] = numbersIn(layer.box?.value) ?? [];
    const holds = x >= left && x < left + width && y >= top && y < top + height;
    return holds && layer.opacity?.value !== 0 ? [{ index, area: width * height }] : [];
  });
  return holding.sort((a, b) => a.area - b.area || b.index - a.index)[0]?.index;
}

/** A point of the window, in the scene. */
export function scenePoint({ clientX, clientY }: MouseEvent): Point {
  const { left, top } = document.querySelector(".picture")!.getBoundingClientRect();
  return { x: (clientX - left) / magnification.value, y: (clientY - top) / magnification.value };
}

/** Halves serve a pivot in pixel art, once they are large enough to aim at. */
export function snap(number: number, takesHalves = false): number {
  return takesHalves && magnification.value >= 8 ? Math.round(2 * number) / 2 : Math.round(number);
}
