// The whole job: the README's HUD is built with the controls, changed, saved and played.
import assert from "node:assert/strict";
import fs from "node:fs";
import { PNG } from "pngjs";
import { serve } from "./browser.js";
import { editorTests, eventually } from "./editor.js";
import { BUILD, projectWithPackage, render, ROOT, writtenBy } from "./tool.js";

const test = editorTests();

const HUD = JSON.parse(fs.readFileSync(`${ROOT}/docs/hud.json`));

const spell = (value) => (Array.isArray(value[0]) ? value.join(":") : String(value));

/** Finds an option of the selection, and works its control. */
async function set(editor, name, value) {
  const [row, fields] = [editor.row(name), { box: "xywh", size: "wh", show: "ab" }[name]];
  await editor.search(name);
  if (name === "kind") return row.getByRole("radio", { name: value }).click();
  if (name === "bind") return row.getByRole("checkbox", { name: value }).check();
  if (name === "direction") return row.getByRole("combobox").selectOption(value);
  const texts = fields ? value.map(String) : [spell(value)];
  for (const [i, text] of texts.entries()) {
    const field = row.locator("[type=text]").nth(i);
    await field.fill(text);
    await field.press("Enter");
  }
}

const selected = (editor, number) =>
  editor.layer(number).and(editor.page.locator("[aria-pressed=true]")).waitFor();

async function addValue(editor, name, amount) {
  const rows = editor.page.getByRole("list", { name: "Values" }).getByRole("listitem");
  const field = rows.nth(await rows.count()).getByLabel(/^The name of/);
  await editor.click("Add a value");
  await field.fill(name);
  await field.press("Enter");
  await editor.type(`The amount of ${name}`, amount);
}

async function build(editor) {
  await editor.click("New");
  await set(editor, "size", HUD.size);
  await set(editor, "smooth", HUD.smooth);
  for (const [name, amount] of Object.entries(HUD.values)) await addValue(editor, name, amount);
  await editor.page.getByText('nothing shows "health"').waitFor();
  assert.equal(await editor.page.locator(".remarks .note").count(), 1);
  await editor.click("Add a layer");
  await selected(editor, 2);
  for (const [index, { preset, ...options }] of HUD.layers.entries()) {
    if (index < 2) await editor.selectLayer(index + 1);
    else await (preset ? editor.addPart(preset) : editor.click("Add a layer"));
    await selected(editor, index + 1);
    for (const [name, value] of Object.entries(options)) await set(editor, name, value);
  }
}

/** Gives the scene that it should then be. The example's game sets a fireball and a shield. */
async function restyle(editor) {
  const layers = structuredClone(HUD.layers);
  await editor.page.mouse.click(...(await editor.place(143, 205)));
  await selected(editor, 8);
  await set(editor, "color", "lime");
  await editor.drag([104, 160], [92, 148]);
  Object.assign(layers[7], { color: "lime", box: [92, 148, 90, 90] });

  await editor.selectLayer(11);
  await editor.drag([784, 244], [740, 200]);
  await editor.drag([650, 120], [680, 150]);
  await set(editor, "color", ["gold", "red"]);
  Object.assign(layers[10], { color: ["gold", "red"], box: [606, 66, 164, 164] });

  await editor.type("The name of spell", "fireball");
  layers[6].bind = "fireball";
  await addValue(editor, "shield", "0/120");
  await editor.selectLayer(4);
  await set(editor, "bind", "shield");
  layers[3].bind = ["health", "shield"];
  const { spell: fireball, ...others } = HUD.values;
  return { ...HUD, values: { ...others, fireball, shield: "0/120" }, layers };
}

const withValues = (scene, values) => ({ ...scene, values: { ...scene.values, ...values } });

/** The frame of the SDL2 example's fight at which these values have all come to rest. */
const RESTING = { health: "24/120", shield: "0/120", mana: "15/50", fireball: "2.05/4" };

function playedInSdl(saved) {
  const game = `SDL_VIDEODRIVER=dummy '${BUILD}/examples/sdl_game'`;
  const line = `${game} hud.json '${ROOT}/docs/examples/sdl/enemy.json' 237 a.bmp &&
    radialbar render --sprite 'a.bmp#xywh=0,0,${HUD.size}' -o a.png`;
  return PNG.sync.read(writtenBy(line, { "hud.json": saved })["a.png"]).data;
}

async function playedInPage(editor, saved) {
  const html = `<script type="module" src="node_modules/radialbar/element.js"></script>
    <radial-bar src="hud.json" onload="this.className = 'loaded'"></radial-bar>`;
  const { server, url } = await serve(
    projectWithPackage({ "index.html": html, "hud.json": saved }),
  );
  const page = await editor.page.context().newPage();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(url);
  await page
    .locator(".loaded")
    .waitFor()
    .finally(() => server.close());
  await page.locator("radial-bar").evaluate((bar) => bar.set("health", 24, 120));
  const read = (canvas) => canvas.toDataURL().split(",")[1];
  return async () =>
    PNG.sync.read(Buffer.from(await page.locator("canvas").evaluate(read), "base64")).data;
}

test("the README's HUD is built from nothing, restyled, saved and played", async (editor) => {
  await build(editor);
  await editor.shows(HUD);
  const restyled = await restyle(editor);
  await editor.shows(restyled);
  await editor.page.locator(".remarks p").waitFor({ state: "detached" });
  const { bytes } = await editor.download("Save");

  // A hit on each value shows the motion, the bindings and the warning too.
  const hits = Object.keys(restyled.values).map((name) => `--keys ${name}=1,0.1,0.1`);
  const animated = (json) =>
    writtenBy(`radialbar animate a.json ${hits.join(" ")} --frames 12 --fps 10 -o a.png`, {
      "a.json": json,
    })["a.png"];
  assert(animated(bytes).equals(animated(JSON.stringify(restyled))));

  const inGame = render({ ...withValues(restyled, RESTING), time: 0.975 });
  assert(playedInSdl(bytes).equals(inGame.data), "the game's frame differs");

  const pixelsOfPage = await playedInPage(editor, bytes);
  const low = render(withValues(restyled, { health: "24/120" }));
  await eventually(async () => assert((await pixelsOfPage()).equals(low.data)));
});
