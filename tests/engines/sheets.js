// Baking a recipe's sheet, in another layout or under another name.
const fs = require("node:fs");
const path = require("node:path");
const { command } = require("./recipes.js");
const { newFolder, radialbar } = require("./tool.js");

/**
 * @typedef {object} Sheet
 * @property {string} folder
 * @property {string} name
 * @property {boolean} isPaged
 * @property {boolean} [isPacked]
 * @property {string} [scene] the one to draw, of an atlas
 * @property {number[]} [size] of its frames, if they are smaller than the stage
 * @property {number} [density] of the screen
 * @property {string} notes what the tool printed
 */

/** @typedef {(sheet: Sheet, values: number[]) => Promise<import("./pictures.js").Picture[]>} Draw */

/**
 * @param {string} group
 * @param {string[]} args
 * @param {string} [name] in place of the one in `args`
 * @returns {Promise<Sheet>}
 */
async function bake(group, args, name = "hp") {
  const folder = newFolder(group);
  const file = `${name}.png`;
  const { stderr } = await radialbar(
    folder,
    args.map((arg) => (arg === "hp.png" ? `./${file}` : arg)),
  );
  return { folder, name, isPaged: !fs.existsSync(path.join(folder, file)), notes: stderr };
}

/**
 * @param {string} heading
 * @param {{options?: string, name?: string}} variant
 * @returns {Promise<Sheet>}
 */
function bakeRecipe(heading, { options, name }) {
  return bake(
    heading.replace(/\W/g, ""),
    [...command(heading), ...(options?.split(" ") ?? [])],
    name,
  );
}

module.exports = { bake, bakeRecipe };
