// The exported function from a value to its frame, in plain Lua 5.1.
const assert = require("node:assert/strict");
const { bake } = require("./sheets.js");
const { run } = require("./tool.js");

// Each case is the arguments of frame_for, and the number of the frame, counted from 0.
const CASES = {
  "--frames 101": {
    "0": 0, "-1": 0, "0/0": 0, "1e-300": 1, "0.014": 1, "0.015": 2, "0.285": 29, "0.5": 50,
    "0.995": 99, "1 - 2^-53": 99, "1": 100, "7": 100, "0.5, 0.7": 50,
  },
  "--frames 8 --from 0.2 --to 0.9": {
    "0": 0, "0.2": 0, "0.2001": 1, "0.5": 3, "0.549": 3, "0.55": 4, "0.8999": 6, "0.9": 7, "1": 7,
  },
  "--frames 5 --from 1/3 --to 2/3": { "1/3": 0, "0.34": 1, "0.5": 2, "0.66": 3, "2/3": 4 },
  "--frames 8 --from 0.3 --to 0.9": { "0.3": 0, "0.8999": 6, "0.9": 7 },
  "--frames 11 --from 1 --to 0": { "1": 0, "0.999": 1, "0.7": 3, "0.001": 9, "0": 10 },
  "--frames 2": { "0": 0, "0.001": 1, "1": 1 },
  "--frames 3": { "0": 0, "0.001": 1, "0.999": 1, "1": 2 },
  "--frames 1": { "0": 0, "0.5": 0, "1": 0 },
  "--frames 5 --time-frames 4": {
    "0": 0, "0, 0.75": 3, "0.001, 0": 4, "0.5, 0.24": 8, "0.5, 0.25": 9, "0.999, 0.99": 15,
    "1, 1": 16, "1, 2.5": 18, "1, -0.25": 19,
  },
  "--frames 3 --from 0.5 --time-frames 2": { "0.5, 0.5": 1, "0.51, 0": 2, "1, 0.5": 5 },
  "--fill 0.4 --time-frames 100": { "0, 0": 0, "0.4, 0.29": 29, "1, 0.999": 99 },
};

// A page holds 2 by 2 frames, so the page and the rectangle tell which frame it is.
async function framesFor(options, calls) {
  const args = `sheet --size 8 --max-size 16 --columns 2 --export lua -o hp.png ${options}`;
  const { folder } = await bake("lookup", args.split(" "));
  const script = `
    local sheet = dofile("hp.lua")
    local function show(page, frame) print((page - 1) * 4 + frame.y / 8 * 2 + frame.x / 8) end
    ${calls.map((call) => `show(sheet.frame_for(${call}))`).join("\n")}`;
  const lines = (await run(folder, "lua5.1", ["-e", script])).stdout.split("\n");
  return Object.fromEntries(calls.map((call, i) => [call, Number.parseFloat(lines[i])]));
}

module.exports = Object.entries(CASES).map(([options, expected]) => [
  `Lua's frame_for: ${options}`,
  async () => assert.deepEqual(await framesFor(options, Object.keys(expected)), expected),
]);
