// Presets as parts, the tree of layers, and moving things on the picture.
import assert from "node:assert/strict";
import { editorTests, eventually } from "./editor.js";
import { painted, PRESETS, presetWith } from "./tool.js";

const test = editorTests();

const solid = (width, height, ...rgb) => painted(width, height, () => [...rgb, 255]);
const HUD = {
  size: [400, 200],
  fill: 0.7,
  layers: [
    { preset: "dial", box: [10, 20, 128, 128] },
    { preset: "framed-bar", box: [200, 20, 160, 20], label: "{percent}" },
  ],
};
const hudWith = (index, changes) => ({
  ...HUD,
  layers: HUD.layers.with(index, { ...HUD.layers[index], ...changes }),
});

test("a changed layer of a preset still fits its size, and resets to the preset's", async (editor) => {
  for (const [preset, number, layer, size] of [
    ["dial", 6, "needle", [128, 128]],
    ["boss-crest", 6, "skull", [128, 128]],
    ["framed-bar", 1, "frame", [160, 20]],
  ]) {
    await editor.make({ preset, fill: 0.7 });
    await editor.selectLayer(number);
    await editor.type("Color", "green");
    await editor.click("Whole picture");
    await editor.type("Size w", String(size[0]));
    await editor.type("Size h", String(size[1]));
    await editor.shows({ preset: presetWith(preset, layer, { color: "green" }), fill: 0.7, size });
    await editor.selectLayer(number);
    await editor.click("Reset color");
    await editor.holds({ preset, fill: 0.7, size });
    assert.equal(await editor.focused(), "Pick color");
  }
});

test("the dial's numbers are hidden, and shown again", async (editor) => {
  await editor.click("dial");
  await editor.click("Hide layer 5");
  const without = presetWith("dial", "numbers", {});
  await editor.shows({ preset: { ...without, layers: without.layers.toSpliced(4, 1) }, fill: 0.7 });
  await editor.click("Show layer 5");
  await editor.holds({ preset: "dial", fill: 0.7 });
});

test("presets are added as parts, from their menu and by dragging", async (editor) => {
  await editor.make({ preset: "health-bar", size: [400, 200], fill: 0.7, color: "teal" });
  await editor.addPart("potion");
  await editor.button("2 potion").waitFor();
  const picture = editor.page.getByRole("group", { name: /^The picture/ });
  const [corner, [x, y]] = [await picture.boundingBox(), await editor.place(60, 130)];
  const targetPosition = { x: x - corner.x, y: y - corner.y };
  await editor.button("dial").dragTo(picture, { targetPosition });
  const layers = [
    { preset: "health-bar", color: "teal", box: [0, 0, 400, 200] },
    { preset: "potion", box: [150, 50, 100, 100] },
    { preset: "dial", box: [10, 80, 100, 100] },
  ];
  await editor.holds({ size: [400, 200], fill: 0.7, layers });
  await editor.layer(3).dblclick();
  await editor.type("The name of layer 3", "speed");
  await editor.button("3 speed").waitFor();
  await editor.holds({
    size: [400, 200],
    fill: 0.7,
    layers: layers.with(2, { ...layers[2], name: "speed" }),
  });
});

test("every preset keeps its picture as a part", async (editor) => {
  for (const preset of PRESETS) {
    await editor.click(preset);
    await editor.click("Add a layer");
    await editor.button(`1 ${preset}`).waitFor();
    await editor.click("Delete the layer");
    await editor.layer(2).waitFor({ state: "detached" });
    await editor.shows({ preset, fill: 0.7 });
  }
});

test("a part moves as one, and is changed inside in its own pixels", async (editor) => {
  await editor.make(HUD);
  await editor.drag([280, 30], [290, 130]);
  await editor.holds(hudWith(1, { box: [210, 120, 160, 20] }));
  await editor.click("Undo");
  await editor.click("Unfold layer 2");
  await editor.selectLayer("2.3");
  // The part is at half its size, so its own pixels are half the picture's.
  await eventually(async () => assert.equal(await editor.field("Corner").inputValue(), "5"));
  await editor.drag([280, 30], [284, 33]);
  const preset = presetWith("framed-bar", "tube", { box: [17, 14, 302, 22] });
  await editor.holds(hudWith(1, { preset }));
  await editor.shows(hudWith(1, { preset }));
  await editor.button("2 framed-bar").waitFor();
});

test("a change to a layer shows, though its part's option overrides it", async (editor) => {
  await editor.make(hudWith(0, { color: "blue" }));
  await editor.click("Unfold layer 1");
  await editor.selectLayer("1.3");
  await editor.type("Color", "green");
  await editor.shows(hudWith(0, { color: "green" }));
});

test("a drag moves what is under it, and pans with Shift", async (editor) => {
  await editor.make({ kind: "orb", size: 200 });
  await editor.drag([100, 100], [120, 90]);
  const moved = { kind: "orb", size: 200, box: [20, -10, 200, 200] };
  await editor.holds(moved);
  const before = await editor.place(0, 0);
  await editor.page.keyboard.down("Shift");
  await editor.drag([100, 100], [130, 100]);
  assert((await editor.place(0, 0))[0] > before[0]);
  await editor.holds(moved);
});

// WebKit selects text in any field that a drag can reach.
test("no field is in reach of a drag, until it ends", async (editor) => {
  const reachesField = () =>
    editor.field("The bar's name").evaluate((field) => {
      const { x, y } = field.getBoundingClientRect();
      return document.elementFromPoint(x + 9, y + 9) === field;
    });
  await editor.page.mouse.move(...(await editor.place(99, 99)));
  await editor.page.mouse.down();
  assert(!(await reachesField()));
  await editor.page.mouse.up();
  assert(await reachesField());
});

test("what was there stays, when a layer is added and the picture is widened", async (editor) => {
  const files = { "bar.png": solid(96, 16, 0, 99, 255), "knob.png": solid(24, 32, 255, 99, 0) };
  await editor.drop(files);
  await editor.click("Close");
  const slider = { sprite: "bar.png", tip: "knob.png" };
  await editor.make({ ...slider, fill: 0.5 }, files);
  await editor.click("Add a layer");
  await editor.layer(2).waitFor();
  await editor.click("Hide layer 2");
  await editor.click("Whole picture");
  await editor.type("Size w", "300");
  const layers = [{ ...slider, box: [12, 8, 96, 16] }];
  await editor.shows({ size: [300, 32], fill: 0.5, layers }, files);
});

test("a slider that is added as a layer keeps its proportions", async (editor) => {
  const files = { "knob.png": solid(24, 32, 255, 99, 0), "bar.png": solid(96, 16, 0, 99, 255) };
  await editor.make({ size: [140, 40], layers: [{ opacity: 0 }] });
  await editor.drop(files);
  await editor.click("Add as a layer");
  await editor.button("2 bar.png").waitFor();
  const slider = { sprite: "bar.png", tip: "knob.png", box: [22, 12, 96, 16] };
  await editor.shows({ size: [140, 40], layers: [slider] }, files);
});

test("a label keeps its size and place when its bar becomes a layer", async (editor) => {
  const scene = { kind: "bar", halo: 8, label: "{percent}", fill: 0.5 };
  await editor.make(scene);
  await editor.click("Add a layer");
  await editor.click("Hide layer 2");
  await editor.button("Show layer 2").waitFor();
  await editor.shows(await editor.scene());
  await editor.shows(scene);
});

test("a gauge's four files are one part, and a row of hearts grows", async (editor) => {
  const names = ["g_back.png", "g_fill.png", "g_front.png", "g_mask.png"];
  const files = Object.fromEntries(names.map((name, i) => [name, solid(16, 32, 50 * i, 0, 99)]));
  await editor.make({ size: 100 });
  await editor.drop(files);
  await editor.click("Add as a layer");
  const preset = { under: names[0], sprite: names[1], over: names[2], mask: names[3] };
  const ring = { box: [0, 0, 100, 100] };
  await editor.holds({ size: [100, 100], layers: [ring, { preset, box: [42, 34, 16, 32] }] });
  await editor.click("Undo");
  await editor.holds({ size: 100 });
  await editor.drop({ "heart.png": solid(30, 30, 255, 0, 0) });
  await editor.click("Add as a layer");
  await editor.layer(2).waitFor();
  await editor.type("Repeat", "10");
  const row = { sprite: "heart.png", repeat: 10, box: [35, 35, 300, 30] };
  await editor.holds({ size: [335, 100], layers: [ring, row] });
});

test("a path follows its art", async (editor) => {
  const files = { "art.png": solid(100, 50, 0, 99, 255) };
  await editor.drop(files);
  await editor.click("Close");
  await editor.make({ sprite: "art.png", path: [10, 10, 90, 40] }, files);
  await editor.type("Size w", "200");
  await editor.holds({ sprite: "art.png", path: [20, 10, 180, 40], size: [200, 50] });
  // A shape keeps its proportions, so in a wider box it only moves to the middle.
  const heart = { shape: "heart", box: [0, 0, 200, 100], path: [80, 20, 120, 60] };
  await editor.make({ size: 300, layers: [heart] });
  await editor.selectLayer(1);
  await editor.drag([200, 100], [260, 100]);
  const wider = { shape: "heart", box: [0, 0, 260, 100], path: [110, 20, 150, 60] };
  await editor.holds({ size: 300, layers: [wider] });
});

test("the pen makes way for its path, and undo takes back a point", async (editor) => {
  const scene = { shape: "flask", size: 200, direction: "cw" };
  const click = async (...point) => editor.page.mouse.click(...(await editor.place(...point)));
  const first = editor.page.getByRole("button", { name: /^Path point 1/ });
  await editor.make(scene);
  await editor.type("Start", "90");
  await editor.click("Click out a path");
  await click(20, 20);
  await first.waitFor();
  await editor.click("Undo");
  await first.waitFor({ state: "detached" });
  await editor.holds({ ...scene, start: 90 });
  await click(100, 10);
  await click(100, 180);
  await editor.holds({ shape: "flask", size: 200, path: [100, 10, 100, 180] });
});

test(
  "in a small window, buttons and help stay in place, and Delete takes the layer",
  async (editor) => {
    const { page } = editor;
    const layers = [10, 20, 30, 40, 50].map((radius) => ({ radius }));
    await editor.make({ layers });
    await editor.selectLayer(5);
    const { x, y } = await editor.button("Delete the layer").boundingBox();
    await page.mouse.dblclick(x + 9, y + 9, { delay: 150 });
    await editor.holds({ layers: layers.slice(0, 3) });
    await editor.selectLayer(3);
    await page.keyboard.press("Delete");
    await editor.layer(3).waitFor({ state: "detached" });
    assert.match(await editor.focused(), /^2 ring/);
    const tops = new Set();
    for (const name of ["kind", "color", "direction"]) {
      await editor.row(name).hover();
      const row = await editor.row(name).boundingBox();
      const help = await page.locator(".help-box").boundingBox();
      assert(row.y + row.height <= help.y + 1, name);
      tops.add(help.y);
    }
    assert.equal(tops.size, 1);
  },
  { width: 1366, height: 650 },
);
