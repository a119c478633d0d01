// Each engine draws trimmed, shared and empty frames in the place and with the pixels of `render`.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { PNG } = require("pngjs");
const browser = require("./browser.js");
const desktop = require("./desktop.js");
const { WIDTH, HEIGHT, TOLERANCE, readPicture, distance } = require("./pictures.js");
const { bake } = require("./sheets.js");
const { newFolder, radialbar } = require("./tool.js");

// No two margins of a frame are alike, so none can stand in for another.
const SCENES = {
  life: { size: [WIDTH, HEIGHT], layers: [{ kind: "bar", box: [9, 3, 101, 14], corner: 5 }] },
  mana: { size: [24, 22], layers: [{ kind: "ring", box: [1, 4, 17, 17], start: 100 }] },
  heat: { size: [60, 10], layers: [{ kind: "bar", box: [2, 1, 51, 6], direction: "left" }] },
};
const LOOK = ["--track", "none", "--snap", "5", "--color", "red,yellow"];

// The first is empty, and the next two share their pixels.
const VALUES = [0, 0.19, 0.22, 0.6, 1];

const sceneFolder = newFolder("scenes");
const fileOf = (scene) => path.join(sceneFolder, `${scene}.json`);
for (const [scene, keys] of Object.entries(SCENES))
  fs.writeFileSync(fileOf(scene), JSON.stringify(keys));

async function rendered(scene, value, density) {
  const options = `--fill ${value} --scale ${density} -o bar.png`.split(" ");
  await radialbar(sceneFolder, ["render", fileOf(scene), ...LOOK, ...options]);
  return readPicture(path.join(sceneFolder, "bar.png"));
}

function onStage(picture, density) {
  const stage = new PNG({ width: WIDTH * density, height: HEIGHT * density });
  PNG.bitblt(picture, stage, 0, 0, picture.width, picture.height, 0, 0);
  return stage;
}

async function expectScene({ draw, showsFrameAlone }, sheet, scene) {
  const { density = 1 } = sheet;
  const pictures = await draw({ ...sheet, isPacked: true, size: SCENES[scene].size }, VALUES);
  for (const [i, value] of VALUES.entries()) {
    const frame = await rendered(scene, value, density);
    const error = distance(pictures[i], showsFrameAlone ? frame : onStage(frame, density));
    assert(error <= TOLERANCE, `${scene} at ${value} is off by ${error} of 255`);
  }
  assert(distance(pictures[0], pictures[1]) > 100, "nothing was drawn");
}

async function bakePacked({ format, prepare }, scenes, options) {
  const rest = `--layout packed --export ${format} ${options} -o hp.png`.split(/ +/);
  const sheet = await bake(`packed-${format}`, ["sheet", ...scenes.map(fileOf), ...LOOK, ...rest]);
  await prepare?.(path.dirname(sheet.folder));
  return sheet;
}

async function drawsOneScene(engine) {
  const sheet = await bakePacked(engine, ["life"], "");
  assert.match(sheet.notes, /101 frames of 128x24, 6 stored/);
  await expectScene(engine, sheet, "life");
}

async function drawsAnAtlas(engine) {
  const paging = engine.takesOnePage ? "" : "--max-size 105";
  const sheet = await bakePacked(engine, Object.keys(SCENES), `--padding 2 --extrude 1 ${paging}`);
  assert.equal(sheet.isPaged, !engine.takesOnePage);
  for (const scene of Object.keys(SCENES)) await expectScene(engine, { ...sheet, scene }, scene);
}

async function drawsAtTwiceTheDensity(engine) {
  const sheet = await bakePacked(engine, ["life"], "--scales 1,2 --pot");
  await expectScene(engine, { ...sheet, name: "hp@2x", scene: "hp", density: 2 }, "life");
}

async function loveRefusesTheOldRecipe() {
  const sheet = await bakePacked(ENGINES.LÖVE, ["life"], "");
  await assert.rejects(desktop.love(sheet, [1]), (error) =>
    /this sheet is packed/.test(error.stdout + error.stderr),
  );
}

const ENGINES = {
  "Phaser 3": { format: "phaser", draw: browser.phaser("phaser3") },
  "Phaser 4": { format: "phaser", draw: browser.phaser("phaser") },
  PixiJS: { format: "json", draw: browser.pixi },
  CSS: { format: "css", draw: browser.css, showsFrameAlone: true },
  Godot: { format: "godot", draw: desktop.godot, prepare: desktop.importIntoGodot },
  LÖVE: { format: "lua", draw: desktop.love },
  Spine: { format: "libgdx", draw: desktop.spine, showsFrameAlone: true },
  pygame: { format: "json", draw: desktop.pygame, takesOnePage: true },
};

module.exports = [
  ...Object.entries(ENGINES).flatMap(([title, engine]) => [
    [`Packed: ${title} draws one scene`, () => drawsOneScene(engine)],
    [`Packed: ${title} draws an atlas of three`, () => drawsAnAtlas(engine)],
  ]),
  ["Packed: PixiJS at @2x", () => drawsAtTwiceTheDensity(ENGINES.PixiJS)],
  ["Packed: CSS at @2x", () => drawsAtTwiceTheDensity(ENGINES.CSS)],
  ["Packed: LÖVE stops at the recipe for whole frames", loveRefusesTheOldRecipe],
];
