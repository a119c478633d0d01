// <radial-bar>. Its attributes make a recipe, the recipe and its box make a scene, and that
// scene's player draws in the browser's frames for as long as anything moves.
import { inBrowser } from "./browser.js";
import { type Reading, readingOf, Recipe, type Size } from "./element-recipe.js";
import { View } from "./element-view.js";
import type { WasmPlayer } from "./player.js";
import type { Value, WasmScene } from "./scene.js";
import type { SceneDescription } from "./types.js";

const PROPERTIES = ["value", "min", "max", "preset", "src"] as const;

interface Playing {
  scene: WasmScene;
  player: WasmPlayer;
  values: [Value, ...Value[]];
}

function put(player: WasmPlayer, name: string | null, { amount, min, max }: Reading): void {
  if (min) player.setShare(Math.max((amount - min) / (max - min), 0));
  else if (name === null && max === 0) player.setShare(Math.max(amount, 0));
  else player.set(name, amount, max);
}

// A server that renders pages may import this too, and has no elements.
const Base = globalThis.HTMLElement ?? Object;

/** Sends `load` when it has drawn a new scene, and an ErrorEvent `error` for what it refuses. */
export class RadialBar extends Base {
  /** As createScene()'s. Set it right after the import, where a bundler needs it. */
  static wasm: SceneDescription["wasm"];

  readonly #view = new View(this);
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  readonly #attributeWatch = new MutationObserver((records) => this.#noteAttributes(records));
  readonly #boxWatch = new ResizeObserver((entries) => void this.#fit(entries.at(-1)?.contentRect));
  readonly #sightWatch = new IntersectionObserver((entries) => {
    this.#isInSight = entries.at(-1)?.isIntersecting ?? true;
    this.#wake();
  });
  #connection?: AbortController;

  #recipe?: Recipe;
  /** The recipe that `load` was last sent for. */
  #loaded?: Recipe;
  /** What the newest scene is fitted to. Another object here means that it is not wanted. */
  #fitting?: { key: string };
  #playing?: Playing;

  /** What the player has been given, which the next scene's player starts from. */
  readonly #given = new Map<string | null, Reading>();
  /** What it is yet to be given. The picture's own fill is in the attributes. */
  readonly #waiting = new Map<string, Reading>();
  #isFillWaiting = true;

  #isInSight = true;
  #frameRequest = 0;
  #lastTime = 0;
  #secondsPlayed = 0;

  // ---- For the page

  get value(): number | null {
    return this.#number("value");
  }
  set value(value: number | null) {
    this.#reflect("value", value);
  }

  get min(): number | null {
    return this.#number("min");
  }
  set min(min: number | null) {
    this.#reflect("min", min);
  }

  get max(): number | null {
    return this.#number("max");
  }
  set max(max: number | null) {
    this.#reflect("max", max);
  }

  get preset(): string | null {
    return this.getAttribute("preset");
  }
  set preset(preset: string | null) {
    this.#reflect("preset", preset);
  }

  get src(): string | null {
    return this.getAttribute("src");
  }
  set src(src: string | null) {
    this.#reflect("src", src);
  }

  /** As a player's, but it may come before the scene has loaded, and a refusal is an event. */
  set(name: string | null, amount: number, max: number): void {
    if (name === null) Object.assign(this, { value: amount, max });
    else this.#waiting.set(name, { amount, max });
    this.#wake();
  }

  #number(name: string): number | null {
    const text = this.getAttribute(name);
    return text ? Number(text) : null;
  }

  #reflect(name: string, value?: string | number | null): void {
    if (value === null || value === undefined) this.removeAttribute(name);
    else if (this.getAttribute(name) !== String(value)) this.setAttribute(name, String(value));
  }

  #report(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    if (this.dispatchEvent(new ErrorEvent("error", { message, error, cancelable: true })))
      console.error("%s", `<radial-bar>: ${message}`);
  }

  // ---- For the browser

  connectedCallback(): void {
    // A property that was set before the element was defined hides the real one.
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      Reflect.deleteProperty(this, name);
      this.#reflect(name, value);
    }
    this.#connection?.abort();
    const { signal } = (this.#connection = new AbortController());
    this.#reducedMotion.addEventListener("change", () => this.#wake(), { signal });
    this.#watchRatio(signal);
    this.#attributeWatch.observe(this, { attributes: true });
    this.#sightWatch.observe(this);
    this.#isFillWaiting = true;
    // This leaves the importing script the time to set `wasm`.
    queueMicrotask(() => void this.#read());
  }

  disconnectedCallback(): void {
    this.#connection?.abort();
    for (const watch of [this.#attributeWatch, this.#sightWatch]) watch.disconnect();
    this.#recipe = undefined;
    this.#stopFitting();
    this.#drop();
  }

  #noteAttributes(records: MutationRecord[]): void {
    const names = records.map(({ attributeName }) => attributeName ?? "");
    this.#isFillWaiting ||= names.some((name) => /^(value|min|max)$/.test(name));
    // These may change in every frame, and none changes the scene.
    if (names.some((name) => !/^(value|style|class)$/.test(name))) void this.#read();
    else if (this.#isFillWaiting) this.#wake();
  }

  #watchRatio(signal: AbortSignal): void {
    const onChange = () => {
      this.#watchRatio(signal);
      if (this.#fitting) this.#askForBox();
    };
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", onChange, { signal, once: true });
  }

  // ---- From the attributes to a scene

  async #read(): Promise<void> {
    let recipe: Recipe | undefined;
    try {
      const instance = await inBrowser.instanceFrom(RadialBar.wasm);
      if (!this.isConnected) return;
      recipe = new Recipe(instance, this, this.#recipe ?? this.#loaded);
      if (recipe.key === this.#recipe?.key) return this.#wake();
      this.#recipe = recipe;
      this.#stopFitting();
      const size = await recipe.measure();
      if (recipe !== this.#recipe) return;
      this.#view.setOwnSize(size);
      this.#askForBox();
    } catch (error) {
      if (recipe && recipe !== this.#recipe) return;
      this.#recipe = recipe;
      this.#stopFitting();
      this.#fail(error);
    }
  }

  /** A new observation reports the box even if it has not changed. */
  #askForBox(): void {
    this.#boxWatch.disconnect();
    this.#boxWatch.observe(this);
  }

  #stopFitting(): void {
    this.#boxWatch.disconnect();
    this.#fitting = undefined;
  }

  async #fit(box?: Size): Promise<void> {
    const [recipe, ratio] = [this.#recipe, devicePixelRatio];
    const size = { width: Math.round(box?.width ?? 0), height: Math.round(box?.height ?? 0) };
    const fitting = { key: JSON.stringify([size, ratio]) };
    if (!recipe || fitting.key === this.#fitting?.key) return;
    this.#fitting = fitting;
    if (size.width === 0 || size.height === 0) return this.#blank();
    try {
      const scene = await recipe.create(size, ratio);
      if (fitting !== this.#fitting) return scene.destroy();
      this.#play(scene, ratio);
    } catch (error) {
      if (fitting === this.#fitting) this.#fail(error);
      return;
    }
    if (recipe.key === this.#loaded?.key) return;
    this.#loaded = recipe;
    this.dispatchEvent(new Event("load"));
  }

  #drop(): void {
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    this.#playing?.scene.destroy();
    this.#playing = undefined;
  }

  #blank(): void {
    this.#drop();
    this.#view.clear();
  }

  #fail(error: unknown): void {
    this.#loaded = undefined;
    this.#blank();
    this.#report(error);
  }

  // ---- Playing

  /** A scene that takes over from another goes on from its values and its time. */
  #play(scene: WasmScene, ratio: number): void {
    const isFirst = !this.#playing;
    const playing = { scene, player: scene.createPlayer(), values: scene.values() };
    this.#drop();
    this.#playing = playing;
    for (const { name } of playing.values) {
      const reading = this.#given.get(name);
      if (reading) put(playing.player, name, reading);
    }
    playing.player.settle();
    playing.player.advance(this.#secondsPlayed);
    this.#lastTime = performance.now();
    this.#view.setPixels(scene, ratio);
    this.#announce(playing);
    this.#step(playing, !isFirst);
  }

  #wake(): void {
    this.#frameRequest ||= this.#playing ? requestAnimationFrame(() => this.#onFrame()) : 0;
  }

  #onFrame(): void {
    this.#frameRequest = 0;
    try {
      if (this.#playing) this.#step(this.#playing, true);
    } catch (error) {
      this.#fail(error);
    }
  }

  #step(playing: Playing, easesChanges: boolean): void {
    const { player } = playing;
    const mayMove = this.#isInSight && !this.#reducedMotion.matches;
    const now = performance.now();
    const seconds = mayMove ? (now - this.#lastTime) / 1000 : 0;
    this.#lastTime = now;
    this.#secondsPlayed += seconds;
    player.advance(seconds);
    const refusals = this.#giveWaiting(playing);
    if (!mayMove || !easesChanges) player.settle();
    this.#view.paint(player);
    if (mayMove && player.advance(0)) this.#wake();
    // This comes last, since a listener may remove the element.
    for (const refusal of refusals) this.#report(refusal);
  }

  /** Returns what was refused. Those values stay as they were. */
  #giveWaiting(playing: Playing): unknown[] {
    const { player, values } = playing;
    const names = [...(this.#isFillWaiting ? [null] : []), ...this.#waiting.keys()];
    const refusals = [];
    for (const name of names) {
      try {
        const reading = name === null ? readingOf(this) : this.#waiting.get(name);
        if (name === null && reading && !values[0].isShown)
          throw new Error("value: no layer shows it; set(name, amount, max) changes a named one");
        put(player, name, reading ?? values[0]);
        if (reading) this.#given.set(name, reading);
        else this.#given.delete(name);
      } catch (error) {
        refusals.push(error);
      }
    }
    this.#isFillWaiting = false;
    this.#waiting.clear();
    if (names.length > 0) this.#announce(playing);
    return refusals;
  }

  #announce({ values }: Playing): void {
    const shown = values.filter(({ isShown }) => isShown);
    this.#view.announce(new Map(shown.map((own) => [own.name, this.#given.get(own.name) ?? own])));
  }
}

if (globalThis.customElements && !customElements.get("radial-bar"))
  customElements.define("radial-bar", RadialBar);

declare global {
  interface HTMLElementTagNameMap {
    "radial-bar": RadialBar;
  }
}
