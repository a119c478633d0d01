// Clicking out a --path.
import { computed, signal } from "@preact/signals";
import { findOption } from "../model/options";
import type { Target } from "../model/scene";
import { fits, isOneLayer, setValues, target } from "../state/editing";
import { magnification, numbersOf, pose } from "./geometry";
import { Handle, pointIn } from "./Handle";
import type { Point } from "./view";

export const canDrawPath = computed(() => {
  const option = findOption("path");
  return isOneLayer.value && option !== undefined && fits(option);
});

/** The selection that the pen was taken up for, and its first point while that is the only one. */
const pen = signal<{ at: Target; first: Point[] } | undefined>(undefined);

export const isDrawingPath = computed(() => canDrawPath.value && pen.value?.at === target.value);

export function takePen(isTaken: boolean): void {
  pen.value = isTaken ? { at: target.value, first: [] } : undefined;
}

function points(): Point[] {
  const numbers = numbersOf("path");
  if (!numbers) return isDrawingPath.value ? (pen.value?.first ?? []) : [];
  return numbers.flatMap((x, i) => (i % 2 ? [] : [{ x, y: numbers[i + 1] ?? 0 }]));
}

/** A path takes the place of a direction and of an anchor. */
function setPoints(all: Point[], isGesture = false): void {
  const isPath = all.length > 1;
  if (pen.value) pen.value = { ...pen.value, first: isPath ? [] : all };
  if (!isPath) return setValues({ path: undefined });
  const path = all.flatMap(({ x, y }) => [x, y]);
  setValues({ direction: undefined, anchor: undefined, path }, { isGesture });
}

export function addPathPoint(inScene: Point): void {
  setPoints([...points(), pointIn(pose(), inScene)]);
}

export function PathHandles() {
  const all = points();
  const space = pose();
  const line = all
    .map((point) => space.transformPoint(point))
    .map(({ x, y }) => [x * magnification.value, y * magnification.value]);
  return (
    <>
      <polyline class="outline" points={line.join(" ")} />
      {all.map((point, i) => (
        <Handle
          key={i}
          label={`Path point ${i + 1}`}
          look={i === 0 ? "node first" : "node"}
          at={point}
          space={space}
          onMove={(to) => setPoints(all.with(i, to), true)}
          onDelete={() => setPoints(all.toSpliced(i, 1))}
        />
      ))}
    </>
  );
}
