// The bytes of every file that the editor has been given, by id. Undo steps and workers share them.
import type { Bytes } from "./protocol";

export const contents = new Map<string, Bytes>();

export function keepContent(bytes: Bytes): string {
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  contents.set(id, bytes);
  return id;
}
