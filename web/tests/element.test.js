// <radial-bar> from the packed file: in a plain page, and through bundlers.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import * as esbuild from "esbuild";
import { PNG } from "pngjs";
import * as vite from "vite";
import { startBrowser } from "./browser.js";
import { projectWithPackage, RING, ROOT, writtenBy } from "./tool.js";

const HUD = {
  size: [120, 40],
  smooth: 0.3,
  values: { health: "87/120", "<b>": "1/4" },
  layers: [
    { kind: "bar", box: [0, 8, 80, 24], bind: "health", label: "{value}/{max}" },
    { mask: "ring.png", box: [80, 0, 40, 40], bind: "<b>" },
  ],
};
const FILES = { "hud.json": JSON.stringify(HUD), "ring.png": RING };
const POTION = '<radial-bar preset="potion" value="30" max="50" size="48"></radial-bar>';
const pageWith = (script, body = "") =>
  `<!doctype html><script type="module" src="${script}"></script><body style="margin:0">${body}`;

// One program for all bundlers, but for the lines that tell it where the WebAssembly is.
const programWith = (lines) => `
  import { createScene, encodePng, type Frame, type Player } from "radialbar";
  import { RadialBar } from "radialbar/element";
  ${lines}
  RadialBar.wasm = wasm;
  export const made = createScene({ json: { size: 16 }, wasm }).then(async (scene) => {
    const player: Player = scene.createPlayer();
    player.set(null, 1, 4);
    const frame: Frame = player.draw(new ImageData(16, 16));
    return Array.from(await encodePng(new ImageData(frame.data, 16, 16)));
  });
  Object.assign(window, { made });`;

const project = projectWithPackage({
  "plain.html": pageWith("node_modules/radialbar/element.js"),
  "carried.ts": programWith("const wasm = undefined;"),
  "carried.html": pageWith("./carried.ts", POTION),
  "vite.ts": programWith('import wasm from "radialbar/radialbar.wasm?url";'),
  "vite.html": pageWith("./vite.ts", POTION),
  "esbuild.ts": programWith('import wasm from "radialbar/radialbar.wasm";'),
  "esbuild.html": pageWith("esbuild.js", POTION),
  "forgotten.html": pageWith("forgotten.js", POTION),
  "broken.json": '{"size": 9,\n "color" "red"}',
  "lost.json": '{"mask": "absent.png"}',
});
fs.mkdirSync(path.join(project, "art"));
for (const [name, bytes] of Object.entries(FILES))
  fs.writeFileSync(path.join(project, "art", name), bytes);

const host = await startBrowser(project);
after(host.stop);

/** Runs in a page before its scripts, and counts what the tests ask about. */
function spy() {
  Object.assign(window, { errors: [], loads: 0, frameCount: 0, painted: [] });
  const onError = (event) =>
    event.target.localName === "radial-bar" && window.errors.push(event.message);
  document.addEventListener("error", onError, true);
  document.addEventListener(
    "load",
    ({ target }) => (window.loads += target.localName === "radial-bar"),
    true,
  );

  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (callback) => (window.frameCount++, request(callback));
  window.pass = async (count = 3) => {
    while (count--) await new Promise(request);
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (picture, x, y, ...rect) {
    window.painted.push(rect);
    putImageData.call(this, picture, x, y, ...rect);
  };
}

async function open(context, url, options) {
  const page = await host.browser.newPage(options);
  const thrown = [];
  page.on("pageerror", (error) => thrown.push(error));
  context.after(() => page.close().then(() => assert.deepEqual(thrown, [])));
  await page.addInitScript(spy);
  await page.goto(url);
  return page;
}

const until = (page, isSo, given) => page.waitForFunction(isSo, given, { polling: 20 });
const errorsIn = (page) => page.evaluate(() => window.errors.splice(0));

/** Puts elements in the page, and waits until each has loaded or failed. The first is `bar`. */
async function show(page, html) {
  await page.evaluate((html) => {
    window.loads = 0;
    document.body.innerHTML = html;
    window.bar = document.querySelector("radial-bar");
  }, html);
  const count = html.match(/<radial-bar/g).length;
  await until(page, (count) => window.loads + window.errors.length >= count, count);
}

async function plainPage(context, html, options) {
  const page = await open(context, `${host.url}plain.html`, options);
  await show(page, html);
  return page;
}

/** Waits until a few of the browser's frames pass in which the element asks for none. */
const rest = (page) =>
  page.evaluate(async () => {
    for (let before, turns = 0; before !== window.frameCount; turns++) {
      if (turns > 200) throw new Error("it never comes to rest");
      before = window.frameCount;
      await window.pass();
    }
  });

const rendered = (flags) =>
  PNG.sync.read(writtenBy(`radialbar render ${flags} --alpha-mode clear -o o.png`, FILES)["o.png"]);

/** A canvas premultiplies, so the native pixels go through one too. */
async function assertShows(page, flags) {
  const { width, height, data } = rendered(flags);
  await rest(page);
  const compare = ([width, height, data]) => {
    const canvas = document.querySelector("radial-bar").shadowRoot.querySelector("canvas");
    const native = new OffscreenCanvas(width, height).getContext("2d");
    native.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
    const [a, b] = [canvas.getContext("2d"), native].map(
      (each) => each.getImageData(0, 0, width, height).data,
    );
    const box = canvas.getBoundingClientRect();
    const onScreen = [box.width, box.height].map((side) => Math.round(side * devicePixelRatio));
    return [[canvas.width, canvas.height], onScreen, a.filter((byte, i) => byte !== b[i]).length];
  };
  assert.deepEqual(
    await page.evaluate(compare, [width, height, new Uint8Array(data)]),
    [[width, height], [width, height], 0],
    flags,
  );
}

/** As the browser tells them to a screen reader. */
async function metersIn(page) {
  const session = await page.context().newCDPSession(page);
  const { nodes } = await session.send("Accessibility.getFullAXTree");
  const property = (node, name) => node.properties.find((each) => each.name === name).value.value;
  return nodes
    .filter((node) => node.role?.value === "meter")
    .map((node) => [
      node.name.value,
      property(node, "valuemin"),
      node.value.value,
      property(node, "valuemax"),
    ]);
}

// ---- In a plain page

const STILL = { reducedMotion: "reduce" };

test("it draws the native pixels at any size and pixel ratio", async (context) => {
  const html = '<radial-bar preset="potion" value="30" max="50" style="width: 64px"></radial-bar>';
  const page = await plainPage(context, html, { ...STILL, deviceScaleFactor: 1.5 });
  await assertShows(page, "--preset potion --fill 30/50 --size 64 --scale 1.5");
  await page.evaluate(() => (window.bar.style = "height: 40px"));
  await assertShows(page, "--preset potion --fill 30/50 --size 40 --scale 1.5");
  const boxes = await page.evaluate(() => {
    const image = document.body.appendChild(new Image(40, 40));
    const canvas = window.bar.shadowRoot.querySelector("canvas");
    return [image, window.bar, canvas].map((each) => each.getBoundingClientRect().bottom);
  });
  assert.equal(new Set(boxes).size, 1, "it stands in a line as an image does");

  await show(
    page,
    '<radial-bar preset="framed-bar" label="{value}" value="0.4" style="width: 150px; height: 24px; padding: 4px"></radial-bar>',
  );
  const bar = "--preset framed-bar --label {value} --fill 0.4 --size 150x24";
  await assertShows(page, `${bar} --scale 1.5`);
  const session = await page.context().newCDPSession(page);
  const screen = { width: 600, height: 400, deviceScaleFactor: 2, mobile: false };
  await session.send("Emulation.setDeviceMetricsOverride", screen);
  await assertShows(page, `${bar} --scale 2`);
});

test("it is a meter, whose limits reach the scene's numbers", async (context) => {
  const html =
    '<radial-bar preset="speedometer" value="30" max="50" aria-label="Speed" role="meter"></radial-bar>';
  const page = await plainPage(context, html);
  await assertShows(page, "--preset speedometer --fill 30/50");
  await page.evaluate(() => (window.bar.removeAttribute("role"), window.bar.set(null, 90, 80)));
  await assertShows(page, "--preset speedometer --fill 90/80");
  assert.deepEqual(await metersIn(page), [["Speed", 0, 80, 80]]);

  await show(
    page,
    '<radial-bar size="40" min="10" max="50" value="20" no-such aa="false"></radial-bar>',
  );
  await assertShows(page, "--size 40 --fill 0.25 --no-aa");
  assert.deepEqual(await metersIn(page), [["", 10, 20, 50]]);
  await page.evaluate(() => window.bar.setAttribute("label", "{value}"));
  await assertShows(page, "--size 40 --fill 0.25 --no-aa --min 10 --max 50 --label {value}");
  await page.evaluate(() => (window.bar.value = null));
  await assertShows(page, "--size 40 --no-aa --min 10 --max 50 --label {value}");

  assert.equal(await page.evaluate(() => window.bar.min), 10);
  await page.evaluate(() => Object.assign(window.bar, { min: -50, value: 25 }));
  await assertShows(page, "--size 40 --fill 0.75 --no-aa --min -50 --max 50 --label {value}");
  assert.deepEqual(await metersIn(page), [["", -50, 25, 50]]);
  await page.evaluate(() => (window.bar.min = null));
  await assertShows(page, "--size 40 --fill 25/50 --no-aa --label {value}");
  assert.equal(await page.evaluate(() => window.bar.min), null);

  await show(page, '<radial-bar preset="led-meter" value="30" max="50"></radial-bar>');
  await assertShows(page, "--preset led-meter --fill 0.6 --min -60 --max 6");
  await page.evaluate(() => (window.bar.min = 0));
  await assertShows(page, "--preset led-meter --fill 0.6 --min 0 --max 50");
  await show(page, '<radial-bar size="40" min="0" max="50" value="30"></radial-bar>');
  await assertShows(page, "--size 40 --fill 0.6");
});

test("it plays a scene file, paints only what changes, and then does no work", async (context) => {
  const page = await open(context, `${host.url}plain.html`);
  await page.evaluate(() => {
    window.bar = Object.assign(document.createElement("radial-bar"), { src: "art/hud.json?v=2" });
    window.bar.set("health", 100, 120);
    document.body.append(window.bar);
  });
  await until(page, () => window.loads);
  await assertShows(page, "hud.json --set health=100/120");
  assert.equal(await page.evaluate(() => window.frameCount <= 1), true, "it starts at rest");

  // The page's clock stands still here, so the motion cannot end before it is looked at.
  const [frames, rects] = await page.evaluate(async () => {
    Object.assign(window, { frameCount: 0, painted: [] });
    const start = performance.now();
    performance.now = () => start;
    window.bar.set("health", 20, 120);
    await window.pass();
    performance.now = () => start + 150;
    await window.pass();
    delete performance.now;
    return [window.frameCount, window.painted];
  });
  assert(frames >= 5 && rects.length > 0);
  assert(
    rects.every(([, , width, height]) => width * height < 120 * 40),
    JSON.stringify(rects),
  );
  await assertShows(page, "hud.json --set health=20/120");
  assert.deepEqual(await metersIn(page), [
    ["health", 0, 20, 120],
    ["<b>", 0, 1, 4],
  ]);

  const work = await page.evaluate(async () => {
    Object.assign(window, { frameCount: 0, painted: [] });
    window.bar.style.translate = "5px";
    await window.pass(5);
    return [window.frameCount, window.painted];
  });
  assert.deepEqual(work, [0, []]);

  await page.evaluate(async () => {
    window.bar.remove();
    await window.pass();
    window.bar.style.width = "240px";
    document.body.append(window.bar);
  });
  await assertShows(page, "--preset hud.json --size 240x80 --set health=20/120");
  assert.deepEqual(await errorsIn(page), []);
});

test("endless motion stops out of sight, out of the page and under reduced motion", async (context) => {
  const page = await plainPage(
    context,
    '<radial-bar size="32" pulse="0.5" smooth="60" value="1"></radial-bar>',
  );
  const moves = () =>
    page
      .evaluate(() => (window.frameCount = 0))
      .then(() => until(page, () => window.frameCount > 3));
  await moves();
  await page.evaluate(() => (window.bar.style.marginTop = "5000px"));
  await rest(page);
  await page.evaluate(() => (window.bar.style.marginTop = ""));
  await moves();
  await page.emulateMedia(STILL);
  await rest(page);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await moves();
  await page.evaluate(() => window.bar.remove());
  await rest(page);

  await page.emulateMedia(STILL);
  await show(page, '<radial-bar size="32" pulse="0.5" smooth="60" value="1"></radial-bar>');
  await page.evaluate(() => (window.bar.value = 0.3));
  await assertShows(page, "--size 32 --fill 0.3 --pulse 0.5");
});

test("what is bad gives one error event, and leaves the page working", async (context) => {
  const page = await plainPage(context, POTION, STILL);
  for (const [attributes, message] of [
    ['preset="potoin"', /potion/],
    ['color="redd"', /redd/],
    ['src="broken.json"', /broken\.json.*2/],
    ['src="absent.json"', /absent\.json.*404/],
    ['src="lost.json"', /absent\.png.*404/],
    ['src="plain.html"', /plain\.html/],
    ['src="art/hud.json" preset="potion"', /not both/],
    ['src="art/hud.json" value="1"', /set\(name/],
    ['value="30"', /needs a max/],
    ['value="lots" max="5"', /"lots" is not a number/],
    ['value="1" max="0"', /not above 0/],
    ['style="width: 100000px"', /size/],
  ]) {
    await show(page, `<radial-bar ${attributes}></radial-bar>`);
    await rest(page);
    const errors = await errorsIn(page);
    assert.equal(errors.length, 1, attributes);
    assert.match(errors[0], message);
  }
  await show(page, `<radial-bar color="redd" size="32"></radial-bar>${POTION}`);
  await page.evaluate(() => window.bar.setAttribute("color", "red"));
  await assertShows(page, "--size 32 --color red");
  await page.evaluate(() => window.bar.set("mana", 1, 2));
  await assertShows(page, "--size 32 --color red");
  assert.match((await errorsIn(page)).join("\n"), /^.*redd.*\n.*mana.*$/);
});

test("attributes stay text", async (context) => {
  const label = '--color=red <img src="x">';
  const page = await plainPage(context, `<radial-bar kind="bar" label='${label}'></radial-bar>`);
  await assertShows(page, `--kind bar '--label=${label}'`);
  await show(page, `<radial-bar preset='potion ${label}'></radial-bar>`);
  assert.match((await errorsIn(page))[0], /potion --color=red <img/);
  assert.equal(await page.locator("img").count(), 0);
});

// ---- Through bundlers

async function assertProgramRuns(context, url) {
  const page = await open(context, url, STILL);
  await until(page, () => window.made && window.loads + window.errors.length);
  assert.deepEqual(await errorsIn(page), []);
  await assertShows(page, "--preset potion --fill 30/50 --size 48");
  const file = Buffer.from(await page.evaluate(() => window.made));
  assert(PNG.sync.read(file).data.equals(rendered("--size 16 --fill 0.25").data));
}

const VITE = { root: project, configFile: false, logLevel: "error" };

test("Vite's dev server runs it", async (context) => {
  const server = await vite.createServer({
    ...VITE,
    optimizeDeps: { entries: "vite.html" },
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  context.after(() => server.close());
  await server.listen();
  await assertProgramRuns(context, `${server.resolvedUrls.local[0]}vite.html`);
});

test("Vite's build runs it, with or without `wasm`", async (context) => {
  const pages = ["vite.html", "carried.html"];
  const input = pages.map((page) => path.join(project, page));
  await vite.build({ ...VITE, base: "./", build: { rollupOptions: { input } } });
  for (const page of pages) await assertProgramRuns(context, `${host.url}dist/${page}`);
});

test("esbuild's bundle runs it, and without `wasm` says what to give", async (context) => {
  await esbuild.build({
    absWorkingDir: project,
    entryPoints: { esbuild: "esbuild.ts", forgotten: "node_modules/radialbar/element.js" },
    outdir: ".",
    bundle: true,
    format: "esm",
    loader: { ".wasm": "file" },
  });
  await assertProgramRuns(context, `${host.url}esbuild.html`);
  const page = await open(context, `${host.url}forgotten.html`);
  await until(page, () => window.errors.length);
  assert.match((await errorsIn(page))[0], /404.*radialbar\/radialbar\.wasm as `wasm`/);
});

test("its types compile in TypeScript 5.4", async () => {
  const tsc = path.join(ROOT, "web/node_modules/typescript-5.4/bin/tsc");
  const flags =
    "--strict --noEmit --skipDefaultLibCheck --target es2020 --module esnext --moduleResolution bundler";
  await promisify(execFile)(tsc, [...flags.split(" "), "carried.ts"], { cwd: project });
});
