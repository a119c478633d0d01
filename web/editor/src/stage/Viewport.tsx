import { computed, signal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Frame } from "../../../package/src/types";
import { DRAGGED_PRESET } from "../panels/Presets";
import { select } from "../state/editing";
import { addPart } from "../state/layer-actions";
import { frame, frameHeight, frameWidth } from "../state/preview";
import { drag, nudge } from "../widgets/drag";
import { boxChanger, clickedAt, grabbedAt, scenePoint, snap } from "./geometry";
import { Handles } from "./Handles";
import { addPathPoint, isDrawingPath } from "./Path";
import * as view from "./view";

const GRID_FROM_ZOOM = 12;
const CLICK_SLACK = 3;
const WHEEL_NOTCH = 50;
const PAN_STEP = 16;

const pointed = signal<view.Point | undefined>(undefined);

/** The pixel under the pointer, or else the picture's size. */
export const readout = computed((): string => {
  const { x = -1, y = -1 } = pointed.value ?? {};
  const [width, height] = [frameWidth.value, frameHeight.value];
  if (x < 0 || y < 0 || x >= width || y >= height) return `${width} × ${height}`;
  const bytes = frame.value?.data.subarray(4 * (y * width + x), 4 * (y * width + x + 1)) ?? [];
  return `${x}, ${y}  #${[...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
});

const px = (number: number) => `${number}px`;

function paint(canvas: HTMLCanvasElement, { data, width, height }: Frame): void {
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.putImageData(new ImageData(data, width, height), 0, 0);
}

function Picture() {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => frame.subscribe((now) => now && paint(canvas.current!, now)), []);
  const zoom = view.zoom.value;
  const { x, y } = view.corner.value;
  const [width, height] = [px(frameWidth.value * zoom), px(frameHeight.value * zoom)];
  return (
    <div class="picture" style={{ left: px(x), top: px(y), width, height }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label="Preview"
        style={{ imageRendering: zoom < 1 ? "auto" : "pixelated" }}
      />
      {zoom >= GRID_FROM_ZOOM && (
        <div class="grid" style={{ backgroundSize: `${zoom}px ${zoom}px` }} />
      )}
      {(view.showsHandles.value || isDrawingPath.value) && <Handles />}
    </div>
  );
}

function click(event: MouseEvent): void {
  if (isDrawingPath.value) addPathPoint(scenePoint(event));
  else select(clickedAt(scenePoint(event)));
}

function panner(down: PointerEvent) {
  const { x, y } = view.pan.value;
  return ({ clientX, clientY }: PointerEvent) =>
    view.panTo({ x: x + clientX - down.clientX, y: y + clientY - down.clientY });
}

/** Gives nothing if there is no layer to move. */
function mover(down: PointerEvent) {
  const from = scenePoint(down);
  const path = grabbedAt(from);
  if (!path || down.button !== 0 || down.shiftKey || isDrawingPath.value) return undefined;
  const change = boxChanger(path);
  return (event: PointerEvent) => {
    const to = scenePoint(event);
    select(path);
    change([snap(to.x - from.x), snap(to.y - from.y)]);
  };
}

/** A drag moves the layer under it, or else pans. Anything shorter is a click. */
function press(down: PointerEvent): void {
  const act = (view.showsHandles.value && mover(down)) || panner(down);
  let isDrag = down.button !== 0;
  const follow = (event: PointerEvent) => {
    isDrag ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > CLICK_SLACK;
    if (isDrag) act(event);
  };
  drag(down, follow, (up) => isDrag || click(up));
}

function onDragOver(event: DragEvent): void {
  if (event.dataTransfer?.types.includes(DRAGGED_PRESET)) event.preventDefault();
}

function onDrop(event: DragEvent): void {
  const preset = event.dataTransfer?.getData(DRAGGED_PRESET);
  if (preset) addPart(preset, scenePoint(event));
}

function onKeyDown(event: KeyboardEvent): void {
  const { x, y } = view.pan.value;
  nudge(event, (right, down) => view.panTo({ x: x - PAN_STEP * right, y: y - PAN_STEP * down }));
}

export function Viewport() {
  const element = useRef<HTMLDivElement>(null);
  const wheeled = useRef(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && (view.viewport.value = entry.contentRect),
    );
    observer.observe(element.current!);
    return () => observer.disconnect();
  }, []);
  const onWheel = (event: WheelEvent) => {
    event.preventDefault();
    if (Math.abs((wheeled.current += event.deltaY)) < WHEEL_NOTCH) return;
    const { left, top, width, height } = element.current!.getBoundingClientRect();
    const about = { x: event.clientX - left - width / 2, y: event.clientY - top - height / 2 };
    view.stepZoom(-wheeled.current, about);
    wheeled.current = 0;
  };
  const point = ({ clientX, clientY }: PointerEvent) => {
    const { left, top } = element.current!.getBoundingClientRect();
    const pixel = (offset: number) => Math.floor(offset / view.zoom.value);
    const corner = view.corner.value;
    pointed.value = { x: pixel(clientX - left - corner.x), y: pixel(clientY - top - corner.y) };
  };
  return (
    <div
      ref={element}
      class={`viewport ${view.backdrop.value}`}
      data-pen={isDrawingPath.value}
      role="group"
      tabIndex={0}
      aria-label="The picture. Arrow keys pan it"
      onPointerDown={press}
      onPointerMove={point}
      onPointerLeave={() => (pointed.value = undefined)}
      onWheel={onWheel}
      onDragOver={onDragOver}
      onDrop={onDrop}
      onKeyDown={onKeyDown}
    >
      <Picture />
    </div>
  );
}
