// Each engine loads sheets with its own loader, and draws what `render` does.
const assert = require("node:assert/strict");
const path = require("node:path");
const browser = require("./browser.js");
const desktop = require("./desktop.js");
const { expectFill } = require("./pictures.js");
const { headings, snippet } = require("./recipes.js");
const { bake, bakeRecipe } = require("./sheets.js");

// A value, and the fill of its frame in percent.
const SHOWN = [
  [0, 0],
  [0.001, 1],
  [0.304, 30],
  [0.676, 68],
  [0.999, 99],
  [1, 100],
];

const PAGED = "--max-size 400 --padding 3 --extrude 1";
const ODD_NAME = "7 big bar's ]] é血";
const AS_WRITTEN = { title: "as written" };
const ONE_PAGE = [
  AS_WRITTEN,
  { title: "spaces, an apostrophe, ]], accents and a leading digit", name: ODD_NAME },
  { title: "double quotes", name: 'a "b"', defeats: ["Godot"] },
];
const VARIANTS = [
  ...ONE_PAGE,
  { title: "several pages", options: PAGED, isPaged: true },
  {
    title: "several pages with an odd name",
    name: ODD_NAME,
    options: "--max-size 512 --pot",
    isPaged: true,
  },
  { title: "a file for each frame", options: "--layout files", isPaged: true },
  { title: "#, % and ?", name: "a#b%20c?d", defeats: ["PixiJS"] },
  { title: "a backslash", name: "back\\slash", defeats: ["PixiJS", "Godot", "LÖVE"] },
  { title: "a colon", name: "hp:b", defeats: ["PixiJS", "LÖVE"], isRefusedForSpine: true },
  { title: "a leading dot", name: ".hp", defeats: ["Godot"] },
  { title: "a line break", name: "two\nlines", defeats: ["PixiJS"], isRefusedForSpine: true },
];

const hashLoader = snippet("Phaser", "js", 1);
const ENGINES = [
  { title: "Phaser 3", heading: "Phaser", draw: browser.phaser("phaser3") },
  { title: "Phaser 4", heading: "Phaser", draw: browser.phaser("phaser") },
  {
    title: "Phaser 3, json",
    heading: "Phaser",
    draw: browser.phaser("phaser3", hashLoader),
    variants: ONE_PAGE,
  },
  {
    title: "Phaser 4, json",
    heading: "Phaser",
    draw: browser.phaser("phaser", hashLoader),
    variants: ONE_PAGE,
  },
  { title: "PixiJS", draw: browser.pixi },
  { title: "CSS", draw: browser.css },
  { title: "Godot", draw: desktop.godot, prepare: desktop.importIntoGodot },
  { title: "LÖVE", draw: desktop.love },
  { title: "Spine", heading: "Spine and libGDX", draw: desktop.spine },
  { title: "pygame", draw: desktop.pygame, variants: [AS_WRITTEN] },
];

async function expectFrames(draw, sheet) {
  const pictures = await draw(
    sheet,
    SHOWN.map(([value]) => value),
  );
  for (const [i, [, percent]] of SHOWN.entries()) await expectFill(pictures[i], percent);
}

// The tool must warn of a name that the engine cannot open, and of no other.
async function checkVariant(engine, variant, sheet) {
  const isDefeated = variant.defeats?.includes(engine.title) ?? false;
  assert.equal(sheet.isPaged, variant.isPaged ?? false);
  assert.equal(sheet.notes.includes(`${engine.title} cannot open`), isDefeated, sheet.notes);
  const drawn = expectFrames(engine.draw, sheet);
  await (isDefeated ? assert.rejects(drawn) : drawn);
}

async function bakeAll({ title, heading = title, prepare }, variants) {
  const sheets = [];
  for (const variant of variants) sheets.push(await bakeRecipe(heading, variant));
  await prepare?.(path.dirname(sheets[0].folder));
  return sheets;
}

function testsOf(engine) {
  const isRefused = (variant) => engine.title === "Spine" && variant.isRefusedForSpine;
  const variants = engine.variants ?? VARIANTS;
  const taken = variants.filter((variant) => !isRefused(variant));
  let sheets;
  return variants.map((variant) => [
    `${engine.title}: ${variant.title}`,
    async () => {
      if (isRefused(variant))
        return assert.rejects(bakeRecipe(engine.heading, variant), {
          code: 2,
          stderr: /libgdx cannot hold/,
        });
      sheets ??= bakeAll(engine, taken);
      return checkVariant(engine, variant, (await sheets)[taken.indexOf(variant)]);
    },
  ]);
}

async function animationPlays() {
  const percents = SHOWN.map(([, percent]) => percent);
  const { folder } = await bakeRecipe("APNG", {});
  const { frames, ...facts } = await browser.playAnimation(folder, percents);
  assert.deepEqual(facts, { frameCount: 101, loops: true, moves: true });
  for (const [i, frame] of frames.entries()) {
    assert.equal(frame.duration, 1e6 / 50);
    await expectFill(frame, percents[i]);
  }
}

async function godotHasLoops() {
  const args = "sheet --size 8 --frames 2 --time-frames 3 --fps 12.5 --layout row --export godot";
  const { folder } = await bake("loops", [...args.split(" "), "-o", "hp.png"]);
  assert.deepEqual(await desktop.animationsInGodot(folder), {
    default: [12.5, true, [0, 8, 16, 24, 32, 40]],
    fill_0: [12.5, true, [0, 8, 16]],
    fill_1: [12.5, true, [24, 32, 40]],
  });
}

async function everyCommandRuns() {
  for (const heading of headings)
    assert.doesNotMatch((await bakeRecipe(heading, {})).notes, /note:/);
}

module.exports = [
  ...ENGINES.flatMap(testsOf),
  ["Godot: a loop for each fill", godotHasLoops],
  ["APNG: loops, moves and has the frames of render", animationPlays],
  ["Every command on the page runs without a note", everyCommandRuns],
];
