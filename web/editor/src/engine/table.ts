// What wasm/describe.c tells of the library's options, and of a scene.

export type Value = string | number | boolean | null | Value[] | { [key: string]: Value };

export interface Option {
  name: string;
  help: string;
  group: string;
  /** A "run" option is a flag of a command, and no part of a scene. */
  scope: "layer" | "picture" | "run";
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
  /** Of a type that takes other things too, just its names. */
  choices: string[];
  kinds: string[];
  commands: string[];
}

export interface Table {
  options: Option[];
  presets: { name: string; summary: string }[];
}

export interface Reading {
  /** In the library's own spelling. Absent if there is none, or if only drawing settles it. */
  value?: Value;
  /** A layer inherits from the top level, and that from its preset. */
  origin: "own" | "inherited" | "default";
  /** Whether it has any bearing on the layer or, at the top level, on the picture itself. */
  applies: boolean;
}

export type Readings = Partial<Record<string, Reading>>;

export interface Report {
  top: Readings;
  /** A preset's come first. */
  layers: Readings[];
  /** The top level is the only layer. */
  isFlat: boolean;
  notes: string[];
}
