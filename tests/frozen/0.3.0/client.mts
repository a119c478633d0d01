// Uses every public name that release 0.3.0 added to the npm module. It prints its frames as JSON,
// each with a scene that the native tool must draw alike.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createScene, encodePng, type Frame, type Player } from "radialbar";
import { RadialBar } from "radialbar/element";

const drawn: { like: object; pixels: string }[] = [];

function keep(frame: Frame, like: object): void {
  drawn.push({ like, pixels: Buffer.from(frame.data).toString("base64") });
}

const hud = {
  size: [96, 48],
  smooth: 1,
  values: { health: "100/100" },
  layers: [
    { kind: "bar", box: [0, 8, 48, 32], bind: "health", label: "{value}" },
    { box: [48, 0, 48, 48] },
  ],
};
const wasm = readFileSync(createRequire(import.meta.url).resolve("radialbar/radialbar.wasm"));
const scene = await createScene({ json: hud, wasm });
const player: Player = scene.createPlayer();
keep(player.draw(), hud);

// After half of the time, 1 - (1 - 0.5)² is three quarters of the way.
player.set("health", 20, 100);
player.set(null, 0, 4);
assert.equal(player.advance(0.5), true);
const into = scene.draw();
assert.equal(player.draw(into), into);
keep(into, { ...hud, values: { health: "40/100" }, fill: 0.25 });
assert.equal(player.advance(0.5), false);
keep(player.draw(into), { ...hud, values: { health: "20/100" }, fill: 0 });

assert.throws(() => player.set("mana", 1, 2), /health/);
player.destroy();
assert.throws(() => player.draw());
scene.destroy();

const png = await encodePng(into);
assert.equal(new Blob([png]).size, png.length);
const reread = await createScene({ json: { over: "hud.png", opacity: 0 }, load: () => png });
assert.deepEqual([reread.width, reread.height], hud.size);
assert.deepEqual([...png.subarray(1, 4)], [...Buffer.from("PNG")]);

// Node has no elements, so this is only compiled.
export function inPage(): RadialBar {
  RadialBar.wasm = "/radialbar.wasm";
  const bar = document.createElement("radial-bar");
  bar.preset = "potion";
  bar.value = 30;
  bar.min = 10;
  bar.max = 50;
  bar.src = null;
  bar.set("health", 87, 120);
  bar.addEventListener("load", () => console.log(bar.min satisfies number | null));
  bar.addEventListener("error", ({ message }) => console.log(message));
  // @ts-expect-error: the types are real ones
  bar.set("health", "87/120");
  return bar;
}

console.log(JSON.stringify(drawn));
