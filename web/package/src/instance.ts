import { Heap, type HeapExports } from "./heap.js";
import { hostImports, wasiImports } from "./imports.js";
import { MemorySystem } from "./memory-system.js";
import type { System } from "./system.js";

/** See the folder wasm/, and include/radialbar/. */
interface Exports extends HeapExports {
  _initialize(): void;
  tool_main(count: number, words: number): number;
  createContext(): number;
  setError(context: number, cause: number): void;
  createScene(
    context: number,
    json: number,
    options: number,
    name: number,
    earlier: number,
  ): number;
  measureScene(context: number, json: number, options: number, name: number, rect: number): number;
  sceneWidth(scene: number): number;
  sceneHeight(scene: number): number;
  drawScene(context: number, scene: number, state: number, pixels: number): number;
  encodePng(context: number, pixels: number, width: number, height: number, size: number): number;
  createPlayer(context: number, scene: number): number;
  redrawPlayer(
    context: number,
    player: number,
    pixels: number,
    width: number,
    height: number,
    changes: number,
  ): number;
  setShare(player: number, slot: number, share: number): void;
  settlePlayer(player: number): void;
  describeValues(scene: number): number;
  describeTable(): number;
  describeScene(scene: number): number;
  reducedScale(scene: number): number;
  reduceFrame(
    scene: number,
    player: number,
    fill: number,
    time: number,
    drawn: number,
    pixels: number,
  ): number;
  rbar_context_destroy(context: number): void;
  rbar_context_error(context: number): number;
  rbar_context_note(context: number, index: number): number;
  rbar_player_set(
    context: number,
    player: number,
    name: number,
    amount: number,
    max: number,
  ): number;
  rbar_player_advance(player: number, seconds: number): number;
  rbar_player_destroy(player: number): void;
  rbar_scene_destroy(scene: number): void;
}

export interface Instance {
  exports: Exports;
  heap: Heap;
  /** The rbar_loader of the scene that is being created. */
  load?: (name: number, bytes: number, size: number) => boolean;
}

export async function instantiate(
  module: WebAssembly.Module,
  system: System = new MemorySystem(),
): Promise<Instance> {
  const heap = () => instance.heap;
  const load = (name: number, bytes: number, size: number) => instance.load?.(name, bytes, size);
  const linked = await WebAssembly.instantiate(module, {
    host: { ...hostImports(system, heap), load },
    wasi_snapshot_preview1: wasiImports(system, heap),
  });
  const exports = linked.exports as unknown as Exports;
  const instance: Instance = { exports, heap: new Heap(exports) };
  exports._initialize();
  return instance;
}

/** Runs the command-line tool, and gives its exit status. */
export async function runTool(
  module: WebAssembly.Module,
  system: System,
  words: readonly string[],
): Promise<number> {
  // The tool counts on a new process, so each run has an instance of its own.
  const { exports, heap } = await instantiate(module, system);
  return exports.tool_main(words.length + 1, heap.putWords(["radialbar", ...words]));
}

export async function fetchBytes(url: URL | string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot fetch ${String(url)}: status ${response.status}`);
  return response.arrayBuffer();
}

export async function fetchModule(url: URL | string): Promise<WebAssembly.Module> {
  // compileStreaming() would insist on a content type that not every host sends.
  return WebAssembly.compile(await fetchBytes(url));
}
