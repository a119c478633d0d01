// The npm package, installed from its file outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { startBrowser } from "./browser.js";
import { assertSameFiles, BUILD, folderWith, render, RING, ROOT, shell } from "./tool.js";

const { version } = JSON.parse(fs.readFileSync(path.join(BUILD, "npm/package.json")));
const project = folderWith({ "package.json": '{"type": "module"}' });
const inProject = (program, ...words) => execFileSync(program, words, { cwd: project });
inProject(
  "npm",
  "install",
  "--offline",
  "--no-audit",
  path.join(BUILD, `radialbar-${version}.tgz`),
);

const FILES = { "ring.png": RING, "hud.json": fs.readFileSync(path.join(ROOT, "docs/hud.json")) };
const LINES = [
  "radialbar --help && radialbar sheet --help && radialbar presets",
  "radialbar render --fill 0.7 --mask ring.png -o 'é ü.png'",
  "radialbar render /dev/stdin --fill 0.4 -o - <hud.json",
  "radialbar render --size 16 --fill 0.6 --preview",
  "radialbar scene --preset speedometer",
  "radialbar mask --mask ring.png --direction follow -o order.png",
  "radialbar sheet hud.json --frames 9 --layout packed --scales 1,2 --export json,godot,lua -o s.png",
  "radialbar sheet --size 24 --frames 5 --export c --pixel-format rgb565a8 -o s.png",
  "radialbar animate --preset health-orb --size 48 --frames 6 --keys 1,0.2,1 -o a.gif",
  "radialbar animate --shape heart --size 32 --frames 4 --palette 8 --pixel-scale 2 -o a.png",
  `mkdir -p old new/deep && radialbar render --size 9 -o new/deep/a.png && cp ring.png old/b.png &&
   radialbar render -o new/b.png; radialbar diff old new -o seen/here --update; echo $?;
   cat old/deep/a.png seen/here/*; rm -r old new seen`,
  "radialbar render --colour redd -o x.png",
  "radialbar render --mask absent.png -o x.png",
  "radialbar render -o absent/x.png",
];

for (const line of LINES) {
  test(`the tool is the native one: ${line.split("\n")[0]}`, () => {
    const { files, ...streams } = shell(line, FILES, path.join(project, "node_modules/.bin"));
    const { files: nativeFiles, ...native } = shell(line, FILES);
    assert.deepEqual(streams, native);
    assertSameFiles(files, nativeFiles);
    assert.equal(native.status !== 0, /redd|absent/.test(line), native.stderr);
  });
}

test("the module has types, and draws the native pixels", () => {
  const client = `import { readFileSync } from "node:fs";
    import { createScene, type Frame } from "radialbar";
    const json = { mask: "ring.png", color: ["red", "gold"], size: 64 };
    const scene = await createScene({ json, load: (name) => readFileSync(name) });
    // @ts-expect-error
    if (!scene.width) scene.draw({ fill: "full" });
    const frame: Frame = scene.draw({ fill: 0.7 });
    process.stdout.write(new Uint8Array(frame.data));`;
  fs.writeFileSync(path.join(project, "client.ts"), client);
  fs.writeFileSync(path.join(project, "ring.png"), RING);
  const modules = path.join(ROOT, "web/node_modules");
  const flags = ["--strict", "--skipLibCheck", "--module", "nodenext", "--types", "node"];
  inProject(`${modules}/.bin/tsc`, ...flags, "--typeRoots", `${modules}/@types`, "client.ts");
  const scene = { mask: "ring.png", color: ["red", "gold"], size: 64, fill: 0.7 };
  assert(inProject("node", "client.js").equals(render(scene, FILES).data));
});

test("the module draws them in a browser, without a bundler", async (context) => {
  const json = { preset: "potion", size: 32, fill: 0.4 };
  const host = await startBrowser(path.join(project, "node_modules/radialbar"));
  context.after(host.stop);
  const page = await host.browser.newPage();
  await page.goto(`${host.url}index.js`);
  const draw = async (json) => {
    const { createScene } = await import(location.href);
    return [...(await createScene({ json })).draw({}, new ImageData(32, 32)).data];
  };
  assert(Buffer.from(await page.evaluate(draw, json)).equals(render(json).data));
});
