// A scene in the fragment of a link, which a browser sends to no server.
import { strFromU8, strToU8 } from "fflate";
import type { Scene } from "./scene";

export const LINK_PREFIX = "#scene=";

export function linkTo(scene: Scene): string {
  const base64 = btoa(strFromU8(strToU8(JSON.stringify(scene)), true));
  const safe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return new URL(LINK_PREFIX + safe, location.href).href;
}

/** Gives nothing if the fragment is not base64. */
export function textOfLink(fragment: string): string | undefined {
  const base64 = fragment.slice(LINK_PREFIX.length).replaceAll("-", "+").replaceAll("_", "/");
  try {
    return strFromU8(strToU8(atob(base64), true));
  } catch {
    return undefined;
  }
}
