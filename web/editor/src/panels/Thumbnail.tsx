import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Engine } from "../engine/engine";
import type { Drawing } from "../engine/protocol";
import { oneAtATime } from "../state/latest";
import { changesShown } from "../state/preview";

const REST_MILLISECONDS = 150;

let queue: Promise<unknown> = Promise.resolve();

/** Thumbnails leave the processor to the preview: they rest, and then go one by one in its gaps. */
async function inTurn<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
  await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
  // The preview reports whatever is wrong with the scene or the renderer.
  return (queue = queue
    .then(changesShown)
    .then(task)
    .catch(() => undefined));
}

interface Props {
  engine: Engine;
  /** It is drawn again when a signal that this reads changes. */
  drawing: () => Drawing | undefined;
  side: number;
}

export function Thumbnail({ engine, drawing, side }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const redraw = oneAtATime(async () => {
      const bitmap = await inTurn(async () => {
        const wanted = drawing();
        return wanted && engine.call("drawSmall", { ...wanted, side: side * devicePixelRatio });
      });
      if (!bitmap || !canvas.current) return;
      Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
      canvas.current.getContext("bitmaprenderer")?.transferFromImageBitmap(bitmap);
    });
    return effect(() => {
      if (drawing()) redraw();
    });
  }, []);
  return <canvas ref={canvas} class="thumbnail" width={1} height={1} />;
}
