// Holding an engine's pixels against those of `render`.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { PNG } = require("pngjs");
const { newFolder, radialbar } = require("./tool.js");

/** @typedef {{width: number, height: number, data: ArrayLike<number>}} Picture straight RGBA */

// The bar of the recipes, and what the engines draw it on.
const LOOK = ["--preset", "health-bar", "--size", "128x24"];
const WIDTH = 128;
const HEIGHT = 24;
const BACKDROP = [51, 153, 204];

// Engines round differently as they blend.
const TOLERANCE = 1;

/**
 * @param {string} file
 * @returns {Picture}
 */
function readPicture(file) {
  return PNG.sync.read(fs.readFileSync(file));
}

/** @type {Map<number, Promise<Picture>>} */
const references = new Map();

/**
 * @param {number} percent
 * @returns {Promise<Picture>}
 */
function rendered(percent) {
  if (!references.has(percent)) {
    const folder = newFolder("render");
    const done = radialbar(folder, [
      "render",
      ...LOOK,
      "--fill",
      `${percent}/100`,
      "-o",
      "bar.png",
    ]);
    references.set(
      percent,
      done.then(() => readPicture(path.join(folder, "bar.png"))),
    );
  }
  return references.get(percent);
}

/**
 * @param {Picture} picture
 * @returns {number[]} its RGB in front of the backdrop
 */
function flattened({ data }) {
  const levels = [];
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] / 255;
    levels.push(
      ...BACKDROP.map((behind, c) => Math.round(behind + (data[at + c] - behind) * alpha)),
    );
  }
  return levels;
}

/**
 * @param {Picture} a
 * @param {Picture} b
 * @returns {number} the largest difference in a channel, of 255
 */
function distance(a, b) {
  assert.deepEqual([a.width, a.height], [b.width, b.height]);
  const levels = flattened(b);
  return flattened(a).reduce((most, level, i) => Math.max(most, Math.abs(level - levels[i])), 0);
}

/**
 * Also requires that the next frame would not have passed.
 * @param {Picture} picture
 * @param {number} percent
 */
async function expectFill(picture, percent) {
  const error = distance(picture, await rendered(percent));
  assert(error <= TOLERANCE, `the frame for ${percent}% is off by ${error} of 255`);
  const next = percent < 100 ? percent + 1 : 99;
  assert(distance(picture, await rendered(next)) > TOLERANCE, `${percent}% looks like ${next}%`);
}

module.exports = { WIDTH, HEIGHT, BACKDROP, TOLERANCE, readPicture, rendered, distance, expectFill };
