import { effect } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { assistant } from "../engine/engine";
import type { Drawing } from "../engine/protocol";
import { oneAtATime } from "../state/latest";

/** Thumbnails leave the processor to the preview. */
const REST_MILLISECONDS = 150;

interface Props {
  /** It is drawn again when a signal that this reads changes. */
  drawing: () => Drawing | undefined;
  side: number;
}

export function Thumbnail({ drawing, side }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const redraw = oneAtATime(async () => {
      await new Promise((resolve) => setTimeout(resolve, REST_MILLISECONDS));
      const wanted = drawing();
      const request = wanted && { ...wanted, side: side * devicePixelRatio };
      // The preview reports whatever is wrong with the scene or the renderer.
      const bitmap = request && (await assistant.call("drawSmall", request).catch(() => undefined));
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
