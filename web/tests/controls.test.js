// Controls do what was meant, and a clash costs only its cause.
import assert from "node:assert/strict";
import { editorTests, eventually, OPENING } from "./editor.js";
import { RING } from "./tool.js";

const test = editorTests();

test("a colour of digits is a colour, and one that is picked for none is opaque", async (editor) => {
  await editor.click("New");
  for (const color of ["008000", "000000", "112233"]) {
    await editor.type("Color", color);
    await editor.shows({ fill: 0.7, color: `#${color}` });
  }
  await editor.type("Track", "none");
  await editor.click("Pick track");
  const field = editor.row("track").getByRole("slider", { name: "Color" });
  const { width } = await field.boundingBox();
  await field.click({ position: { x: width - 10, y: 10 } });
  await eventually(async () => assert.match((await editor.scene()).track, /^#[ef].[01].[01].$/));
});

test("only the cause of a clash is taken back, and other changes show meanwhile", async (editor) => {
  await editor.make({ size: 64, feather: 0.1 });
  await editor.choose("round");
  await editor.alert(/Feather|Caps/);
  await editor.type("Color", "red,blue");
  await editor.click("Pick color");
  await editor.type("The stop's colour", "lime");
  await editor.shows({ size: 64, feather: 0.1, color: ["lime", "blue"] });
  await editor.row("caps").locator(".clash").waitFor();
  assert.doesNotMatch(await editor.page.getByRole("alert").innerText(), /--/);
  await editor.click("Take it back");
  await editor.holds({ size: 64, feather: 0.1, color: ["lime", "#0000ff"] });

  await editor.typeScene({ size: 80, color: "red", thicknes: 9, layers: [{}, { radius: "big" }] });
  await editor.alert("thicknes");
  await editor.click("Take it back");
  await editor.holds({ size: 80, color: "red", layers: [{}, {}] });
});

test("a layer is changed during a clash, and the warning stays", async (editor) => {
  await editor.make({ preset: "dial", fill: 0.5 });
  await editor.type("Repeat", "2");
  await editor.alert(/needle.*select one of its layers/);
  await editor.selectLayer(7);
  await editor.type("Color", "red");
  await eventually(async () => assert.equal((await editor.scene()).preset.layers[6].color, "red"));
  const { repeat, ...innocent } = await editor.scene();
  assert.equal(repeat, 2);
  await editor.shows(innocent);
  await editor.alert("needle");
});

test("the JSON follows the scene, and marks the line of a mistake", async (editor) => {
  const [text, area] = ['{\n"size": 40,\n"fill" 1\n}', editor.field("The scene's JSON")];
  await editor.typeScene(text);
  await editor.click("Go to the line");
  assert.equal(await area.getAttribute("data-line"), "3");
  assert.equal(await area.evaluate((one) => one.selectionStart), text.indexOf('"fill"'));
  await editor.click("potion");
  await editor.holds({ preset: "potion", fill: 0.7 });
  await editor.click("Undo");
  await eventually(async () => assert.equal(await area.inputValue(), text));
});

test("the kind changes only when asked, and going back restores its options", async (editor) => {
  const { page } = editor;
  const scene = { ...OPENING, start: 90, segments: 4 };
  await editor.make(scene);
  await editor.choose("ring");
  const kinds = await editor.row("kind").getByRole("radio").count();
  await page.getByRole("radio", { name: "ring" }).focus();
  for (let step = 1; step <= kinds; step++) {
    await page.keyboard.press("ArrowRight");
    const kind = await page.evaluate(() => document.activeElement.parentElement.textContent);
    await eventually(async () => assert.equal((await editor.scene()).kind, kind));
  }
  await editor.holds({ ...scene, kind: "ring" });
  await editor.search("ripples");
  await editor.row("wave").getByRole("slider").fill("3");
  await editor.holds({ ...scene, kind: "ring", wave: 3 });
  await editor.click("Change to orb");
  await eventually(async () => assert.equal((await editor.scene()).kind, "orb"));
  assert.equal((await editor.scene()).wave, 3);
});

test("search knows everyday words, and help speaks of controls", async (editor) => {
  const meant = {
    glow: "halo",
    resize: "size",
    number: "label",
    arc: "span",
    "nine-slice": "sprite",
  };
  for (const [word, name] of Object.entries(meant)) {
    await editor.search(word);
    await editor.row(name).waitFor();
    assert((await editor.page.locator("[data-option]").count()) < 30, word);
  }
  await editor.search("-");
  assert.doesNotMatch(
    await editor.page.locator(".inspector").innerText(),
    /--\w|radialbar|terminal/,
  );
  await editor.typeScene({ preset: "zzzzzz" });
  await editor.alert("Presets shows them");
  await editor.typeScene({ zzzzzz: 1 });
  await editor.alert("Search finds them");
});

test("a nine-patch's margins are dragged on its image", async (editor) => {
  const { page } = editor;
  const files = { "ring.png": RING };
  await editor.drop({ ...files, "a.json": '{"sprite": "ring.png#xywh=0,0,140,140", "size": 300}' });
  await editor.click("Nine-patch margins of sprite");
  const margin = (side) => page.getByRole("slider", { name: `The ${side} margin` });
  await margin("left").hover();
  await page.mouse.down();
  const { x, y } = await page.locator(".patch").boundingBox();
  await page.mouse.move(x + 30, y + 70);
  await page.mouse.up();
  await margin("bottom").press("Shift+ArrowUp");
  await editor.shows({ sprite: "ring.png#xywh=0,0,140,140&patch=30,0,0,10", size: 300 }, files);
  await editor.choose("tile");
  await editor.holds({ sprite: "ring.png#xywh=0,0,140,140&tile=30,0,0,10", size: 300 });
});

test("a value that is typed becomes the layer's own, though it had inherited it", async (editor) => {
  await editor.make({ size: 40, fill: 1, layers: [{}, {}] });
  await editor.selectLayer(1);
  await editor.search("fill");
  await editor.type("Fill", "1");
  await editor.holds({ size: 40, fill: 1, layers: [{ fill: 1 }, {}] });
});

test("a kind that needs an option leads to its control", async (editor) => {
  await editor.click("New");
  await editor.click("Add a layer");
  await editor.layer(2).waitFor();
  await editor.choose("text");
  await editor.click("Go to Label");
  await eventually(async () => assert.equal(await editor.focused(), "Label"));
  await editor.page.keyboard.type("LOW", { delay: 100 });
  await editor.button("2 text").waitFor();
  assert.equal((await editor.scene()).layers[1].label, "LOW");
});

test("the kinds take two rows, in a wide window and a narrow one", async (editor) => {
  const topsOf = (all) => all.map((one) => one.getBoundingClientRect().top);
  for (const width of [1360, 800]) {
    await editor.page.setViewportSize({ width, height: 650 });
    assert.equal(new Set(await editor.row("kind").getByRole("radio").evaluateAll(topsOf)).size, 2);
  }
});
