// What the page and a worker say to each other.
import type { Frame, State } from "../../../package/src/types";
import type { ShortLevel, Table } from "./table";

export type Bytes = Uint8Array<ArrayBuffer>;

/** From a file's name to the id of its bytes. An id never changes its meaning. */
export type Files = Readonly<Record<string, string>>;

export interface Source {
  json: string;
  files: Files;
}

/** A worker keeps one scene in each slot, and creates it again only for another source. */
export interface Drawing extends Source {
  slot: string;
  state?: State;
  /** It is drawn by a player, and has no state. */
  take?: Take;
}

/** Null is the picture's own fill. */
export type ValueName = string | null;

/** With a maximum of 0, it is a bare share. */
export interface Amount {
  amount: number;
  max: number;
}

export interface Setting extends Amount {
  name: ValueName;
}

export interface Cue extends Setting {
  seconds: number;
}

/** A stretch of scrubbing or playing, from the scene's own values up to now. */
export interface Take {
  /** Within one take, time goes on, and cues are only added. */
  id: string;
  seconds?: number;
  /** It is there at once, without motion. */
  held?: Setting;
  /** Each sets off the scene's motion. */
  cues?: Cue[];
}

/** What the library says of a scene that it has accepted. */
export interface Findings {
  levels: ShortLevel[];
  notes: string[];
  /** If not, each layer shows a named value, or stands still. */
  showsOwnFill: boolean;
}

/** A run of the command-line tool. */
export interface Job {
  command: string;
  flags: string[];
  output: string;
  files: Files;
}

export interface Bake extends Job, Source {
  isZipped: boolean;
}

export interface Baked {
  download: Blob;
  files: string[];
  pictures: { width: number; height: number; file: Blob }[];
  messages: string[];
}

export interface Methods {
  table(request: object): Table;
  measure(request: Source): { width: number; height: number };
  report(request: Source): ShortLevel[];
  draw(request: Drawing): Frame;
  findings(request: Drawing): Findings;
  drawSmall(request: Drawing & { side: number }): Promise<ImageBitmap>;
  /** Is refused as the tool would refuse it, but draws as little as it can. */
  rehearse(request: Job): Promise<void>;
  bake(request: Bake): Promise<Baked>;
}

export interface Call {
  id: number;
  method: keyof Methods;
  request: unknown;
  module: WebAssembly.Module;
  /** The files that the worker has not been sent before. */
  contents: Map<string, Bytes>;
}

export interface Progress {
  drawn: number;
  count: number;
}

export type Reply =
  | { id: number; result: unknown }
  | { id: number; refusal: string }
  | { failure: string }
  | { progress: Progress };

/** What messages call the scene. */
export const SCENE_NAME = "scene";
