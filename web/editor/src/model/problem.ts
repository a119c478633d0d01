import { SCENE_NAME } from "../engine/protocol";
import type { Target } from "./scene";

export interface Problem {
  message: string;
  /** The value that the message is about, if it names one. */
  about?: { name: string; target: Target; reason: string };
  /** The renderer failed, through no fault of the scene. */
  isFailure?: boolean;
}

export function withoutSceneName(message: string): string {
  return message.replace(new RegExp(`^${SCENE_NAME}: `), "");
}

/** The message counts only the scene's own layers, and those of a preset lie behind them. */
export function problemOf(refusal: string, presetLayerCount: number): Problem {
  const message = withoutSceneName(refusal);
  const [, layer, name, reason = ""] =
    /^(?:layer (\d+): )?(?:"|--)([a-z-]+)"?: (.*)$/.exec(message) ?? [];
  if (!name) return { message };
  const target = layer ? presetLayerCount + Number(layer) - 1 : "top";
  return { message, about: { name, target, reason } };
}
