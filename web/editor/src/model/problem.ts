// The library's refusals, and how to get round them. Nothing here knows a rule: each step reads
// what the library blames, changes that, and asks it again.
import { SCENE_NAME } from "../engine/protocol";
import type { Value } from "../engine/table";
import {
  changed,
  isObject,
  isSame,
  isSamePath,
  layersOf,
  type Path,
  presetOf,
  type Scene,
  TOP,
  type Values,
  valuesAt,
} from "./scene";

/** A message of the library's, taken apart. */
export interface Remark {
  path: Path;
  /** The key or the flag that it is about, if it names one. */
  name?: string;
  reason: string;
}

/** Each is a step on the way to a key, as in `layer 2: "preset": layer 1: "gap": `. */
const STEP = /layer (\d+): |("preset": (?=layer \d|")|preset [a-z-]+: )|scene: /gy;

export function withoutSceneName(message: string): string {
  return message.replace(new RegExp(`^${SCENE_NAME}: `), "");
}

export function remarkOf(message: string): Remark {
  const steps = [...message.matchAll(STEP)];
  const path = steps.flatMap(([, layer, preset]): Path => {
    if (layer) return [Number(layer) - 1];
    return preset ? ["preset"] : [];
  });
  const rest = message.slice(steps.reduce((length, [text]) => length + text.length, 0));
  const [, key, flag, reason = rest] = /^(?:"(.*?)"|--([a-z-]+)): (.*)$/s.exec(rest) ?? [];
  return { path, name: key ?? flag, reason };
}

/** The options that a reason speaks of. */
export const optionsIn = (reason: string): string[] => reason.match(/(?<=--)[a-z-]+/g) ?? [];

/** One key of one level. Without a value, it takes the key away. */
export interface Change {
  path: Path;
  name: string;
  value?: Value;
}

export function applied(scene: Scene, { path, name, value }: Change): Scene {
  return changed(scene, path, { [name]: value });
}

export function isAbout(one: Omit<Remark, "reason">, path: Path, name: string | undefined) {
  return one.name === name && isSamePath(one.path, path);
}

/** Gives the library's reason for refusing a scene, if it has one. */
export type Judge = (scene: Scene) => Promise<string | undefined>;

const MOST_TRIALS = 32;

/** What a layer was before, though layers may have come, gone or moved since. */
function counterpart(layer: Values, index: number, now: Values[], then: Values[]): Values {
  const names = Object.keys(layer);
  const likeness = (other: Values) => names.filter((key) => isSame(layer[key], other[key])).length;
  const inPlace = now.length === then.length ? then[index] : undefined;
  const akin = then.filter((other) => 2 * likeness(other) > names.length);
  return akin.reduce((a, b) => (likeness(b) > likeness(a) ? b : a), inPlace ?? {});
}

/** The changes that lead from a scene back to an earlier one, key by key. */
export function waysBack(now: Values, then: Values, path: Path = TOP): Change[] {
  const [inner, innerThen] = [presetOf(now), presetOf(then)];
  const goesIn = isObject(now.preset) && inner && innerThen;
  const keys = Object.keys({ ...now, ...then }).filter(
    (name) => name !== "layers" && !(goesIn && name === "preset") && !isSame(now[name], then[name]),
  );
  return [
    ...keys.map((name) => ({ path, name, value: then[name] })),
    ...(goesIn ? waysBack(inner, innerThen, [...path, "preset"]) : []),
    ...layersOf(now).flatMap((layer, i, all) =>
      waysBack(layer, counterpart(layer, i, all, layersOf(then)), [...path, i]),
    ),
  ];
}

/** The library may blame either side of a clash. The cause is the side that has changed. */
async function findCause(scene: Scene, refusal: string, good: Scene | undefined, judge: Judge) {
  const { path, name } = remarkOf(refusal);
  const ways = good ? waysBack(scene, good) : [];
  const blamed = ways.find((way) => isAbout(way, path, name));
  if (blamed) return blamed;
  let helping: Change | undefined;
  for (const way of ways.slice(0, MOST_TRIALS)) {
    const next = await judge(applied(scene, way));
    if (!next) return way;
    if (next !== refusal) helping ??= way;
  }
  return name && name in valuesAt(scene, path) ? { path, name } : helping;
}

/**
 * Takes back just what makes the library refuse a scene, until the judge has accepted one. `good`
 * is an earlier scene that it accepted. Gives what was taken back, or nothing if that did not help.
 */
export async function takeBackCauses(
  refused: Scene,
  firstRefusal: string,
  good: Scene | undefined,
  judge: Judge,
): Promise<Change[]> {
  const causes: Change[] = [];
  let scene = refused;
  for (let refusal: string | undefined = firstRefusal; refusal; refusal = await judge(scene)) {
    const cause = await findCause(scene, refusal, good, judge);
    if (!cause || causes.length === MOST_TRIALS) return [];
    causes.push(cause);
    scene = applied(scene, cause);
  }
  return causes;
}

/**
 * Removes the values that the library will not have beside a change, and gives them too. It spares
 * the keys that were `wanted`, and whatever was wrong `before`.
 */
export async function makeWay(before: Scene, after: Scene, wanted: string[], judge: Judge) {
  const removed: Change[] = [];
  let asked: Promise<string | undefined> | undefined;
  const wasWrong = async (reason: string) =>
    reason === remarkOf((await (asked ??= judge(before))) ?? "").reason;
  for (let scene = after; ;) {
    const { path, name, reason } = remarkOf((await judge(scene)) ?? "");
    const values = valuesAt(scene, path);
    const suspects = [name, ...optionsIn(reason)];
    const going = suspects.find((one) => one && one in values && !wanted.includes(one));
    if (!going || (await wasWrong(reason))) return { scene, removed };
    removed.push({ path, name: going, value: values[going] });
    scene = applied(scene, { path, name: going });
  }
}
