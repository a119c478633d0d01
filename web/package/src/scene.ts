import { checkFrame, numbersOf } from "./arguments.js";
import type { Instance } from "./instance.js";
import { WasmPlayer } from "./player.js";
import type { Frame, PngBytes, Scene, SceneDescription, State } from "./types.js";

const STATE_SIZE = 9 * 8;
const RECT_SIZE = 4 * 4;

/** A value as the scene gives it. */
export interface Value {
  /** null for the picture's own fill. */
  name: string | null;
  amount: number;
  /** 0 where the amount is a bare share. */
  max: number;
  /** False for the picture's own fill, if no layer shows that. */
  isShown: boolean;
}

/** Calls an export that reads a scene. It gives 0 with the cause in the context, or its result. */
function read(
  instance: Instance,
  context: number,
  description: SceneDescription,
  reader: (context: number, json: number, options: number, name: number) => number,
): number {
  const { exports, heap } = instance;
  const { json, options = [], load, name } = description;
  const text = typeof json === "object" ? JSON.stringify(json) : json;
  if ([text, name, ...options].some((word) => word?.includes("\0")))
    throw new Error("a scene may hold no NUL character, as UTF-16 and binary files do");

  const blocks: number[] = [];
  const borrow = (pointer: number) => (blocks.push(pointer), pointer);
  const borrowText = (words?: string) => (words === undefined ? 0 : borrow(heap.putText(words)));
  // An exception must not pass through C, which would lose all that it holds.
  instance.load = (file, bytes, size) => {
    try {
      if (!load) throw new Error("cannot read it, as the scene has no loader");
      const content: unknown = load(heap.text(file));
      if (content === undefined) return false;
      const view = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
      if (!ArrayBuffer.isView(view)) throw new Error("the loader must give its bytes, at once");
      heap.setWord(bytes, borrow(heap.put(view as Uint8Array)));
      heap.setWord(size, view.byteLength);
      return true;
    } catch (error) {
      exports.setError(context, borrowText(error instanceof Error ? error.message : String(error)));
      return false;
    }
  };
  try {
    const words = borrow(heap.putWords(options));
    return reader(context, borrowText(text), words, borrowText(name));
  } finally {
    instance.load = undefined;
    for (const block of blocks) heap.free(block);
  }
}

/** Reads and checks a scene without preparing it, so it is quick at any size. */
export function measureScene(instance: Instance, description: SceneDescription) {
  const { exports, heap } = instance;
  const context = exports.createContext();
  if (!context) throw new RangeError("out of memory");
  const rect = heap.allocate(RECT_SIZE);
  try {
    if (!read(instance, context, description, (...given) => exports.measureScene(...given, rect)))
      throw new Error(heap.text(exports.rbar_context_error(context)));
    return { width: heap.word(rect + 8), height: heap.word(rect + 12) };
  } finally {
    heap.free(rect);
    exports.rbar_context_destroy(context);
  }
}

export function encodeFrame({ exports, heap }: Instance, frame: Frame): PngBytes {
  // The file's size, and then the pixels.
  const block = heap.allocate(4 + frame.data.length);
  const context = exports.createContext();
  let file = 0;
  try {
    if (!context) throw new RangeError("out of memory");
    heap.bytes(block + 4).set(frame.data);
    file = exports.encodePng(context, block + 4, frame.width, frame.height, block);
    if (!file) throw new Error(heap.text(exports.rbar_context_error(context)));
    return heap.bytes(file, heap.word(block)).slice();
  } finally {
    for (const pointer of [file, block]) heap.free(pointer);
    exports.rbar_context_destroy(context);
  }
}

export class WasmScene implements Scene {
  readonly width: number;
  readonly height: number;
  readonly notes: string[] = [];

  readonly #instance: Instance;
  readonly #context: number;
  readonly #players = new Set<WasmPlayer>();
  #scene: number;
  /** A state, and then the pixels. */
  #buffer = 0;

  /** Layers that are the same in an `earlier` scene of this instance are not prepared again. */
  constructor(instance: Instance, description: SceneDescription, earlier?: WasmScene) {
    const { exports, heap } = (this.#instance = instance);
    this.#context = exports.createContext();
    if (!this.#context) throw new RangeError("out of memory");
    try {
      this.#scene = read(instance, this.#context, description, (...given) =>
        exports.createScene(...given, earlier ? earlier.#scene : 0),
      );
      if (!this.#scene) throw this.#error();
    } catch (error) {
      exports.rbar_context_destroy(this.#context);
      throw error;
    }
    this.width = exports.sceneWidth(this.#scene);
    this.height = exports.sceneHeight(this.#scene);
    for (let note; (note = exports.rbar_context_note(this.#context, this.notes.length));)
      this.notes.push(heap.text(note));
  }

  static pointerOf(scene: WasmScene): number {
    return scene.#scene;
  }

  draw(state?: State): Frame;
  draw<Into extends Frame>(state: State, into: Into): Into;
  draw(state: State = {}, into?: Frame): Frame {
    const { exports, heap } = this.#instance;
    const { width, height } = this;
    const size = 4 * width * height;
    const scene = this.#living();
    if (into) checkFrame(into, this);

    this.#buffer ||= heap.allocate(STATE_SIZE + size);
    const pixels = this.#buffer + STATE_SIZE;
    const view = heap.view(this.#buffer);
    numbersOf(state).forEach((number, i) => view.setFloat64(8 * i, number, true));
    if (exports.drawScene(this.#context, scene, this.#buffer, pixels) !== 0) throw this.#error();
    const frame = into ?? { data: new Uint8ClampedArray(size), width, height };
    frame.data.set(heap.bytes(pixels, size));
    return frame;
  }

  createPlayer(): WasmPlayer {
    const { width, height } = this;
    const [instance, context, players] = [this.#instance, this.#context, this.#players];
    return new WasmPlayer({ instance, context, scene: this.#living(), width, height, players });
  }

  /** The picture's own fill, and then the named values. */
  values(): [Value, ...Value[]] {
    const { exports, heap } = this.#instance;
    return heap.takeJson(exports.describeValues(this.#living())) as [Value, ...Value[]];
  }

  destroy(): void {
    if (!this.#scene) return;
    const { exports, heap } = this.#instance;
    for (const player of this.#players) player.destroy();
    heap.free(this.#buffer);
    exports.rbar_scene_destroy(this.#scene);
    exports.rbar_context_destroy(this.#context);
    this.#scene = 0;
  }

  #living(): number {
    if (!this.#scene) throw new Error("the scene has been destroyed");
    return this.#scene;
  }

  #error(): Error {
    const { exports, heap } = this.#instance;
    return new Error(heap.text(exports.rbar_context_error(this.#context)));
  }
}
