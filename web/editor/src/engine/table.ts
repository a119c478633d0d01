// What wasm/describe.c tells of the library's options, and of a scene.

export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

export interface Option {
  name: string;
  help: string;
  group: string;
  /** A "run" option is a flag of a command. An "own" one says what one layer is. */
  scope: "layer" | "picture" | "run" | "own";
  /** As in table.def. It chooses the control. */
  type: string;
  placeholder: string;
  /** The default, as a user would write it. */
  fallback?: string;
  /** Or, in words, a default that depends on other things. */
  usually?: string;
  unit?: string;
  low: number;
  high: number;
  excludesLow: boolean;
  /** Its numbers are lengths. */
  isPixels: boolean;
  isCommon: boolean;
  /** If not, only a scene file can give it. */
  isFlag: boolean;
  /** A list of its values takes one flag each. */
  repeats: boolean;
  /** A scene may give it as a JSON number. */
  takesNumber: boolean;
  /** A part inherits it from the scene around it. */
  reachesParts: boolean;
  /** It belongs to the outermost scene, and never to a part. */
  isRootOnly: boolean;
  /** Of a type that takes other things too, just its names. */
  choices: string[];
  kinds: string[];
  commands: string[];
}

export type Values = Partial<Record<string, Value>>;

export interface Preset {
  name: string;
  summary: string;
  scene: Values;
}

export interface Table {
  options: Option[];
  presets: Preset[];
}

/** The way from the top level to where a layer is written: through lists of layers, and presets. */
export type Path = readonly (number | "preset")[];

export interface Reading {
  /** In the library's own spelling. Absent if there is none, or if only drawing settles it. */
  value?: Value;
  /** A layer inherits from the top level, and that from its preset. */
  origin: "own" | "inherited" | "default";
  /** Whether the layer's kind can take it, or the kind of some layer under this level. */
  fits: boolean;
  /** Whether it could change anything, as the other values stand. */
  applies: boolean;
  /** A value that is given over the layer's preset takes the place of the layer's own. */
  isOverridden: boolean;
}

/** The top level, or a layer. */
export interface Level {
  path: Path;
  /** Its box, in the picture. */
  frame: number[];
  /** Pixels of the picture for each of its own, where its preset has been fitted. */
  zoom: number;
  /** The width over the height of its shape, if it has one. */
  aspect?: number;
  /** Of just the options that can be given here. Lengths are in its own pixels. */
  readings: Partial<Record<string, Reading>>;
}

/** The top level comes first. */
export type Report = Level[];

/** As the library writes it: just the readings that differ from the level's before. Null ends one. */
export type ShortLevel = Omit<Level, "readings"> & { readings: Record<string, Reading | null> };

export function expandReport(levels: ShortLevel[]): Report {
  let latest: Level["readings"] = {};
  return levels.map((level) => {
    latest = { ...latest };
    for (const [name, reading] of Object.entries(level.readings))
      latest[name] = reading ?? undefined;
    return { ...level, readings: latest };
  });
}
