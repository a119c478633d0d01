// Draws and bakes, away from the page.
import { type Instance, instantiate } from "../../../package/src/instance";
import { MemorySystem } from "../../../package/src/memory-system";
import { WasmPlayer } from "../../../package/src/player";
import { measureScene, WasmScene } from "../../../package/src/scene";
import type { Frame, SceneDescription } from "../../../package/src/types";
import { bake, rehearse } from "./bake";
import type { Bytes, Call, Drawing, Files, Methods, Reply, Source, Take } from "./protocol";
import type { ShortLevel, Table } from "./table";
import { Performer } from "./takes";

const contents = new Map<string, Bytes>();
const slots = new Map<string, { key: string; scene: WasmScene; performer?: Performer }>();
const system = new MemorySystem();
let module: WebAssembly.Module;
let instance: Instance;
let starting: Promise<Instance> | undefined;

const reply = (message: Reply) => postMessage(message);

function bytesOf(files: Files): Map<string, Bytes> {
  return new Map(
    Object.entries(files).map(([name, id]) => [name, contents.get(id) ?? new Uint8Array()]),
  );
}

function loaderOf(files: Files): SceneDescription["load"] {
  const known = bytesOf(files);
  return (name) => {
    if (!known.has(name)) throw new Error("the editor does not have this file; drop it here");
    return known.get(name);
  };
}

const describe = ({ json, files }: Source): SceneDescription => ({ json, load: loaderOf(files) });

function sceneFor(request: Drawing): WasmScene {
  const key = JSON.stringify(request.files) + request.json;
  const kept = slots.get(request.slot);
  if (kept?.key === key) return kept.scene;
  const scene = new WasmScene(instance, describe(request), kept?.scene);
  kept?.scene.destroy();
  slots.set(request.slot, { key, scene });
  return scene;
}

/** The player of the scene in a slot, brought up to the take's present. */
function playerFor(slot: string, take: Take): WasmPlayer {
  const kept = slots.get(slot)!;
  if (kept.performer?.takeId !== take.id) {
    const next = new Performer(kept.scene, take.id);
    kept.performer?.player.destroy();
    kept.performer = next;
  }
  kept.performer.catchUp(take);
  return kept.performer.player;
}

/** As the tool would store it, in the scene's palette and at its pixel scale. */
function reduced(
  scene: WasmScene,
  drawn: Frame,
  { files, state = {} }: Drawing,
  player = 0,
): Frame {
  const { exports, heap } = instance;
  const scale = exports.reducedScale(WasmScene.pointerOf(scene));
  if (!scale) return drawn;
  system.files.clear();
  for (const [name, bytes] of bytesOf(files)) system.files.set(name, bytes);
  const size = drawn.data.length * scale * scale;
  const [from, to] = [heap.put(new Uint8Array(drawn.data.buffer)), heap.allocate(size)];
  const { fill = NaN, time = NaN } = state;
  const isDone = exports.reduceFrame(WasmScene.pointerOf(scene), player, fill, time, from, to);
  const data = new Uint8ClampedArray(heap.bytes(to, size));
  for (const block of [from, to]) heap.free(block);
  if (!isDone) throw new Error(system.takeMessages().at(-1));
  return { data, width: drawn.width * scale, height: drawn.height * scale };
}

const levelsOf = (scene: WasmScene) =>
  instance.heap.takeJson(
    instance.exports.describeScene(WasmScene.pointerOf(scene)),
  ) as ShortLevel[];

const methods: Methods = {
  table: () => instance.heap.takeJson(instance.exports.describeTable()) as Table,
  measure: (request) => measureScene(instance, describe(request)),
  report(request) {
    const scene = new WasmScene(instance, describe(request));
    const levels = levelsOf(scene);
    scene.destroy();
    return levels;
  },
  draw(request) {
    const scene = sceneFor(request);
    if (!request.take) return reduced(scene, scene.draw(request.state), request);
    const player = playerFor(request.slot, request.take);
    return reduced(scene, player.draw(), request, WasmPlayer.pointerOf(player));
  },
  findings(request) {
    const scene = sceneFor(request);
    return { levels: levelsOf(scene), notes: scene.notes, showsOwnFill: scene.values()[0].isShown };
  },
  drawSmall(request) {
    const { data, width, height } = methods.draw(request);
    const factor = Math.min(1, request.side / Math.max(width, height));
    return createImageBitmap(new ImageData(data, width, height), {
      // Firefox would otherwise show straight colours as if they were premultiplied.
      premultiplyAlpha: "premultiply",
      resizeWidth: Math.ceil(width * factor),
      resizeHeight: Math.ceil(height * factor),
      resizeQuality: "medium",
    });
  },
  async rehearse(job) {
    // One picture has no first frame to stop at, but all its flags are those of a scene.
    if (job.command !== "render") return rehearse(module, job, bytesOf(job.files));
    measureScene(instance, { options: job.flags, load: loaderOf(job.files) });
  },
  bake: (request) =>
    bake(module, request, bytesOf(request.files), (progress) => reply({ progress })),
};

async function answer(call: Call): Promise<void> {
  for (const [id, bytes] of call.contents) contents.set(id, bytes);
  try {
    module = call.module;
    instance = await (starting ??= instantiate(module, system));
    reply({ id: call.id, result: await methods[call.method](call.request as never) });
  } catch (error) {
    // A refusal is a plain Error. After any other, such as a trap, the memory is not to be trusted.
    if (error instanceof Error && error.name === "Error")
      reply({ id: call.id, refusal: error.message });
    else reply({ failure: error instanceof Error ? error.message : String(error) });
  }
}

onmessage = (event: MessageEvent<Call>) => void answer(event.data);
