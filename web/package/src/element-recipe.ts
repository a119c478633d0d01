// From the attributes of a <radial-bar> to scenes and values.
import { fetchBytes, type Instance } from "./instance.js";
import { measureScene, type Value, WasmScene } from "./scene.js";
import type { SceneDescription } from "./types.js";

/** The part of a row of wasm/describe.c that matters here. */
interface Option {
  name: string;
  type: string;
  scope: string;
}

export interface Size {
  width: number;
  height: number;
}

/** A value as a meter has it. With a `max` of 0, the amount is a bare share. */
export type Reading = Pick<Value, "amount" | "max"> & { min?: number };

// ---- Attributes

let optionTypes: Map<string, string> | undefined;

/** An "own" option, such as `role`, is of a layer, and HTML has its own use for the name. */
function typesOfOptions({ exports, heap }: Instance): Map<string, string> {
  return (optionTypes ??= new Map(
    (heap.takeJson(exports.describeTable()) as { options: Option[] }).options
      .filter(({ scope }) => scope === "layer" || scope === "picture")
      .map(({ name, type }) => [name, type]),
  ));
}

function numberIn(element: Element, name: string): number | undefined {
  const text = element.getAttribute(name)?.trim();
  if (!text) return undefined;
  if (!Number.isFinite(Number(text))) throw new Error(`${name}: "${text}" is not a number`);
  return Number(text);
}

function limitsOf(element: Element): { min: number; max?: number } {
  const [min = 0, max] = [numberIn(element, "min"), numberIn(element, "max")];
  if (max === undefined && min !== 0) throw new Error("min: needs a max");
  if (max !== undefined && max <= min) throw new Error(`max: ${max} is not above ${min}`);
  return { min, max };
}

/** What `value`, `min` and `max` say, or undefined if the scene's own fill holds. */
export function readingOf(element: Element): Reading | undefined {
  const amount = numberIn(element, "value");
  if (amount === undefined) return undefined;
  const { min, max } = limitsOf(element);
  if (max === undefined && amount > 1)
    throw new Error(`value: ${amount} needs a max; without one, a value is from 0 to 1`);
  return max === undefined ? { amount, max: 0 } : { amount, min, max };
}

/** The scene is made for its maximum, since the numbers on a dial cannot change later. */
function limitWords(element: Element): string[] {
  const { min, max } = limitsOf(element);
  if (max === undefined) return [];
  const maxWord = min === 0 ? `--fill=${max}/${max}` : `--max=${max}`;
  // A `min` of 0 counts too, since a preset may have another of its own.
  return numberIn(element, "min") === undefined ? [maxWord] : [`--min=${min}`, maxWord];
}

/** Each attribute becomes one word, so no text in it can be taken for another option. */
function optionWords(element: Element, types: Map<string, string>): string[] {
  return [...element.attributes].flatMap(({ name, value }) => {
    const type = types.get(name);
    if (!type || name === "min" || name === "max") return [];
    if (type === "switch") return [value === "false" ? `--no-${name}` : `--${name}`];
    return [`--${name}=${value}`];
  });
}

/** The library knows a scene file by its ending, and finds the files beside it by its folder. */
function fileNameFor(src: string): string {
  const path = /^(data|blob):/.test(src) ? "src" : src.replace(/[?#].*/s, "");
  return path.endsWith(".json") ? path : `${path}.json`;
}

// ---- Scenes

type Content = ArrayBuffer | Error;

/** What the attributes said at one time, with the files that they lead to. */
export class Recipe {
  /** Equal for equal recipes. */
  readonly key: string;

  readonly #instance: Instance;
  #words: string[];
  readonly #src: string | null;
  /** By their addresses, as is the next. */
  readonly #files = new Map<string, Content>();
  readonly #earlierFiles: ReadonlyMap<string, Content> | undefined;

  constructor(instance: Instance, element: Element, earlier?: Recipe) {
    this.#instance = instance;
    this.#src = element.getAttribute("src")?.trim() || null;
    this.#words = [...optionWords(element, typesOfOptions(instance)), ...limitWords(element)];
    if (this.#src && element.hasAttribute("preset"))
      throw new Error("src: give either it or a preset, not both");
    if (this.#src) this.#words.push(`--preset=${fileNameFor(this.#src)}`);
    this.#earlierFiles = earlier && earlier.#files;
    this.key = JSON.stringify([this.#src, this.#words]);
  }

  /** The scene's own size. */
  async measure(): Promise<Size> {
    try {
      return await this.#withFiles((load) =>
        measureScene(this.#instance, { options: this.#words, load }),
      );
    } catch (error) {
      // A meter may have a minimum and no numbers, but a scene takes its limits only for those.
      if (!(error instanceof Error && error.message.startsWith("--min: needs"))) throw error;
      this.#words = this.#words.filter((word) => !/^--(min|max)=/.test(word));
      return this.measure();
    }
  }

  /** The scene, fitted to a size in CSS pixels, with `ratio` of its own pixels to each. */
  create({ width, height }: Size, ratio: number): Promise<WasmScene> {
    const options = [...this.#words, `--size=${width}x${height}`, `--scale=${ratio}`];
    return this.#withFiles((load) => new WasmScene(this.#instance, { options, load }));
  }

  /** A loader cannot wait, so a file that is missing is fetched, and the work begins again. */
  async #withFiles<Result>(work: (load: SceneDescription["load"]) => Result): Promise<Result> {
    for (;;) {
      let missing: string | undefined;
      try {
        return work((name) => {
          const address = this.#src && name === fileNameFor(this.#src) ? this.#src : name;
          const content = this.#contentAt(address);
          if (content instanceof Error) throw content;
          if (!content) missing = address;
          return content;
        });
      } catch (error) {
        if (missing === undefined) throw error;
      }
      this.#files.set(missing, await fetchBytes(missing).catch((error: Error) => error));
    }
  }

  #contentAt(address: string): Content | undefined {
    const earlier = this.#earlierFiles?.get(address);
    if (earlier instanceof ArrayBuffer) this.#files.set(address, earlier);
    return this.#files.get(address);
  }
}
