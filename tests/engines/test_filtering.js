// A frame at a fractional position and scale. LÖVE draws it, because it filters straight alpha:
// an engine that premultiplies first could show no fringe, whatever the sheet held.
const assert = require("node:assert/strict");
const { love } = require("./desktop.js");
const { bake } = require("./sheets.js");

// The middle frame of nine is yellow, the others are white, and the backdrop is red. So green is
// the frame, blue is a neighbour, and any lack of red is a fringe.
const SHEET = `sheet --kind bar --size 32x16 --corner 5 --track none --frames 9 --color-by-fill
  --color white@0.45,yellow@0.45,yellow@0.55,white@0.55 --export lua -o hp.png`;
const STAGE = { width: 128, height: 72, backdrop: [255, 0, 0], x: 4.37, y: 5.41, scale: 3.3 };

async function faultsWith(options) {
  const sheet = await bake("filtering", `${SHEET} ${options}`.trim().split(/\s+/));
  const [{ data }] = await love(sheet, [0.5], STAGE);
  const channel = (c) => data.filter((_, i) => i % 4 === c);
  const area = channel(1).reduce((sum, green) => sum + green / 255, 0) / STAGE.scale ** 2;
  const halfOfBar = 16 * 16 - 2 * 5 ** 2 * (1 - Math.PI / 4);
  assert(Math.abs(area / halfOfBar - 1) < 0.1, `the frame covers ${area} pixels, not ${halfOfBar}`);
  return {
    fringe: channel(0).some((red) => red < 254),
    neighbour: channel(2).some((blue) => blue > 0),
  };
}

module.exports = [
  ["--padding 2 --extrude 1", { fringe: false, neighbour: false }],
  ["--extrude 1", { fringe: false, neighbour: false }],
  ["--padding 2", { fringe: false, neighbour: false }],
  // The same check has to find what extrusion and bleeding are there to prevent.
  ["--padding 2 --extrude 1 --alpha-mode clear", { fringe: true, neighbour: false }],
  ["--padding 0 --alpha-mode clear", { fringe: true, neighbour: true }],
].map(([options, faults]) => [
  `Bilinear filtering: ${options} gives ${JSON.stringify(faults)}`,
  async () => assert.deepEqual(await faultsWith(options), faults),
]);
