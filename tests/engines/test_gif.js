// GIFs as Chromium decodes them.
const assert = require("node:assert/strict");
const path = require("node:path");
const browser = require("./browser.js");
const { readPicture } = require("./pictures.js");
const { newFolder, radialbar } = require("./tool.js");

const LOOK = "--size 48 --color red,gold --track none --palette pico-8 --dither ordered";

// The bar drains, so whatever a frame left behind would show in the next.
async function framesAreThoseOfRender(options) {
  const folder = newFolder("gif");
  const run = (words) => radialbar(folder, `${words} ${LOOK} ${options}`.trim().split(" "));
  await run("animate --from 1 --to 0 --frames 9 --fps 30 -o hp.gif");
  const { frames, ...facts } = await browser.playAnimation(folder, [...Array(9).keys()], "gif");
  assert.deepEqual(facts, { frameCount: 9, loops: true, moves: true });
  const microseconds = frames.reduce((sum, { duration }) => sum + duration, 0);
  assert.equal(microseconds, (9 * 1e6) / 30);
  for (const [i, frame] of frames.entries()) {
    await run(`render --fill ${8 - i}/8 -o frame.png`);
    const { data } = readPicture(path.join(folder, "frame.png"));
    assert(data.equals(Buffer.from(frame.data)), `frame ${i} differs`);
  }
}

module.exports = [
  ["GIF: transparent frames leave no ghosts", () => framesAreThoseOfRender("")],
  ["GIF: opaque frames build on each other", () => framesAreThoseOfRender("--background navy")],
];
