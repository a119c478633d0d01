// Godot, LÖVE and pygame, each a program that saves what it draws, and Spine's parser.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { PNG } = require("pngjs");
const { WIDTH, HEIGHT, BACKDROP, readPicture } = require("./pictures.js");
const { snippet, renamed, sharedScript } = require("./recipes.js");
const { modules, run } = require("./tool.js");

/** @typedef {import("./sheets.js").Sheet} Sheet */
/** @typedef {import("./sheets.js").Draw} Draw */
/** @typedef {import("./pictures.js").Picture} Picture */

const STAGE = { width: WIDTH, height: HEIGHT, backdrop: BACKDROP, x: 0, y: 0, scale: 1 };

/**
 * @param {string} folder
 * @param {number[]} values
 * @returns {Picture[]}
 */
function readShots(folder, values) {
  return values.map((_, i) => readPicture(path.join(folder, `shot-${i}.png`)));
}

/**
 * Importing takes seconds, so all sheets share one project, each in a folder of its own.
 * Godot 3 has no command that only imports, but it imports before an export. `--editor --quit` also
 * starts a thread for thumbnails, which on a busy machine outlives the editor and crashes.
 * @param {string} project
 */
async function importIntoGodot(project) {
  const settings = `config_version=4
    [rendering]
    quality/driver/driver_name="GLES2"
    [importer_defaults]
    texture={"process/fix_alpha_border": false}
  `;
  fs.writeFileSync(path.join(project, "project.godot"), settings);
  for (const file of ["stage.gd", "export_presets.cfg"])
    fs.copyFileSync(path.join(__dirname, file), path.join(project, file));
  await run(project, "godot3-server", ["--path", ".", "--export-pack", "stage", "stage.pck"]);
}

/**
 * @param {string} folder with hp.tres
 * @returns {Promise<Record<string, [speed: number, loops: boolean, xs: number[]]>>}
 */
async function animationsInGodot(folder) {
  await importIntoGodot(folder);
  fs.copyFileSync(path.join(__dirname, "animations.gd"), path.join(folder, "animations.gd"));
  const { stdout } = await run(folder, "godot3-server", ["--path", ".", "-s", "animations.gd"]);
  return JSON.parse(stdout.match(/^\{.*/m)[0]);
}

/** @type {Draw} */
async function godot({ folder, name, scene = "default", size = [WIDTH, HEIGHT] }, values) {
  const home = `res://${path.basename(folder)}`;
  const project = path.dirname(folder);
  const script = renamed(snippet("Godot", "gdscript"), name, (end) => `${home}/${name}${end}`);
  fs.writeFileSync(path.join(folder, "recipe.gd"), script);
  const job = { ...STAGE, home, values, scene, size };
  fs.writeFileSync(path.join(project, "job.json"), JSON.stringify(job));
  await run(project, "godot3-runner", ["--audio-driver", "Dummy", "--path", ".", "-s", "stage.gd"]);
  return readShots(folder, values);
}

/**
 * @param {Sheet} sheet
 * @param {number[]} values
 * @param {typeof STAGE} [stage]
 * @returns {Promise<Picture[]>}
 */
async function love({ folder, name, scene = name, isPacked }, values, stage = STAGE) {
  const { width, height, backdrop, x, y, scale } = stage;
  const recipe = snippet("LÖVE", "lua") + (isPacked ? snippet("LÖVE", "lua", 1) : "");
  const job = `${renamed(recipe, scene, (end) => name + end)}
    return {draw_bar = draw_bar, values = {${values}}, width = ${width}, height = ${height},
            backdrop = {${backdrop}}, x = ${x}, y = ${y}, scale = ${scale}}`;
  fs.writeFileSync(path.join(folder, "job.lua"), job);
  fs.cpSync(path.join(__dirname, "love"), folder, { recursive: true });
  await run(folder, "love", ["."]);
  return readShots(folder, values);
}

/** @type {Draw} */
async function pygame({ folder, name, scene = name, isPacked }, values) {
  const recipe = renamed(snippet("pygame", "python", isPacked ? 1 : 0), scene, (end) => name + end);
  const job = JSON.stringify({ ...STAGE, values, recipe });
  await run(folder, process.env.PYTHON ?? "python3", [path.join(__dirname, "stage.py"), job]);
  return readShots(folder, values);
}

function loadSpine() {
  return import(path.join(modules, "@esotericsoftware/spine-core/dist/index.js"));
}

/** @param {Sheet} sheet */
async function parseAtlas({ folder, name }) {
  const { TextureAtlas } = await loadSpine();
  return new TextureAtlas(fs.readFileSync(path.join(folder, `${name}.atlas`), "utf8"));
}

/**
 * The parser draws nothing, so its regions are cut from the pages that it names.
 * @type {Draw}
 */
async function spine({ folder, name, scene = name }, values) {
  const library = await loadSpine();
  const text = fs.readFileSync(path.join(folder, `${name}.atlas`), "utf8");
  const recipe = `${sharedScript} ${renamed(snippet("Spine and libGDX", "js"), scene)} return regionFor;`;
  const regionFor = new Function("spine", "text", recipe)(library, text);
  return values.map((value) => {
    const region = regionFor(value);
    const { page, x, y, width, height, offsetX, offsetY } = region;
    const image = readPicture(path.join(folder, page.name));
    assert.deepEqual([page.width, page.height], [image.width, image.height]);
    const picture = new PNG({ width: region.originalWidth, height: region.originalHeight });
    PNG.bitblt(image, picture, x, y, width, height, offsetX, picture.height - height - offsetY);
    return picture;
  });
}

module.exports = { importIntoGodot, animationsInGodot, godot, love, pygame, spine, parseAtlas };
