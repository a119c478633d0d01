import { type Instance, instantiate } from "./instance.js";
import { WasmScene } from "./scene.js";
import type { Scene, SceneDescription } from "./types.js";

/** Makes createScene(). Its scenes share one instance, which is loaded for the first. */
export function sceneCreator(loadModule: () => Promise<WebAssembly.Module>) {
  let loading: Promise<Instance> | undefined;
  return async (description: SceneDescription = {}): Promise<Scene> => {
    loading ??= loadModule()
      .then((module) => instantiate(module))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
    return new WasmScene(await loading, description);
  };
}
