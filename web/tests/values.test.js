// Named values, motion, and what is exported of them.
import assert from "node:assert/strict";
import { unzipSync } from "fflate";
import { editorTests } from "./editor.js";
import { assertSameFiles, writtenBy } from "./tool.js";

const test = editorTests();

const PAIR = {
  size: [120, 40],
  values: { health: "100/120", mana: 0.5 },
  layers: [
    { kind: "bar", box: [0, 0, 120, 16], bind: "health", color: "red", label: "{value}" },
    { kind: "bar", box: [0, 20, 120, 16], bind: "mana", max: 8, label: "{value}/{max}" },
  ],
};
const pairAt = (values) => ({ ...PAIR, values: { ...PAIR.values, ...values } });

const sliderOf = (editor, name) => editor.page.getByRole("slider", { name, exact: true });

/** Moves a slider, and does not let go. */
function hold(editor, name, value) {
  return sliderOf(editor, name).evaluate((slider, to) => {
    slider.value = to;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }, value);
}

const letGo = (editor, name) => sliderOf(editor, name).dispatchEvent("change");

test("a held slider shows its value without a new scene, and rests in the scene", async (editor) => {
  await editor.make(PAIR);
  await hold(editor, "Scrub mana", 0.25);
  await editor.shows(pairAt({ mana: 0.25 }));
  assert.deepEqual(await editor.scene(), PAIR);
  await letGo(editor, "Scrub mana");
  // No layer shows the picture's own fill, so the timeline has the first value.
  await editor.click("Fill to 25%");
  await editor.holds(pairAt({ mana: 0.25, health: "30/120" }));
  await editor.type("The amount of health", "1");
  await editor.holds(pairAt({ mana: 0.25, health: "1/120" }));

  const few = { ...PAIR, palette: "gameboy", "pixel-scale": 2 };
  await editor.make(few);
  await hold(editor, "Scrub health", 31);
  await editor.shows({ ...few, values: { health: "31/120", mana: 0.5 } });
  await letGo(editor, "Scrub health");

  const trailing = { size: 48, fill: "40/80", trail: "+0.2", label: "{value}" };
  await editor.make(trailing);
  await hold(editor, "Scrub the fill", 10);
  await editor.shows({ ...trailing, fill: "10/80" });
});

test("a value is renamed and removed wherever it is named", async (editor) => {
  const [first, second] = PAIR.layers;
  const part = (bind) => ({ box: second.box, preset: { size: [120, 16], kind: "bar", bind } });
  await editor.make({ ...PAIR, set: "health=60/120", layers: [first, part("health,mana")] });
  for (const [name, message] of [
    ["mana", "called mana already"],
    ["a,b", "no , or ="],
  ]) {
    await editor.type("The name of health", name);
    await editor.alert(message);
  }
  await editor.type("The name of health", "hit points");
  await editor.holds({
    size: PAIR.size,
    values: { "hit points": "100/120", mana: 0.5 },
    set: "hit points=60/120",
    layers: [{ ...first, bind: "hit points" }, part(["hit points", "mana"])],
  });
  await editor.click("Remove hit points");
  const unbound = { kind: "bar", box: first.box, color: "red", label: "{value}" };
  await editor.holds({ size: PAIR.size, values: { mana: 0.5 }, layers: [unbound, part("mana")] });
});

test("a hit plays the scene's motion, and a heal takes it back", async (editor) => {
  const moving = { ...PAIR, "trail-lag": 60, "trail-color": "blue" };
  await editor.make(moving);
  await editor.click("Hit health");
  await editor.click("Hit health");
  const [first, second] = PAIR.layers;
  const layers = [{ ...first, trail: "100/120" }, second];
  await editor.shows({ ...moving, values: { health: "52/120", mana: 0.5 }, layers });
  await editor.make({ ...PAIR, smooth: 0.1 });
  await editor.click("Heal mana");
  await editor.holds({ ...pairAt({ mana: 0.7 }), smooth: 0.1 });
  await editor.click("Undo");
  await editor.shows(PAIR);
});

test("exports sweep a value, and each engine's shader is the tool's", async (editor) => {
  const { page } = editor;
  const check = async (words) => {
    const expected = writtenBy(`radialbar ${words} -o bar.png`, { "s.json": JSON.stringify(PAIR) });
    const { name, bytes } = await editor.download("Download");
    assertSameFiles(name.endsWith(".zip") ? unzipSync(bytes) : { [name]: bytes }, expected);
    assertSameFiles(writtenBy(await editor.command()), expected);
  };
  await editor.make(PAIR);
  await editor.click("Export");
  await editor.choose("Animation");
  await editor.type("Frames", "4");
  await check("animate s.json --frames 4 --sweep health");
  await editor.type("Keys", "health=1,0");
  await editor.type("Keys 2", "mana=0,1");
  await check("animate s.json --frames 4 --keys health=1,0 --keys mana=0,1");
  await editor.choose("Shader");
  await editor.type("Frames", "9");
  await editor.row("sweep").getByRole("combobox").selectOption("mana");
  assert.equal(
    await page.locator("dialog [data-option=layout], dialog [data-option=fps]").count(),
    0,
  );
  for (const engine of ["godot4", "godot3", "love", "webgl", "unity", "gamemaker"]) {
    await editor.row("engine").getByRole("combobox").selectOption(engine);
    await check(`shader s.json --engine ${engine} --frames 9 --sweep mana`);
  }
  await editor.click("Close");
  await editor.make({ size: 16 });
  await editor.click("Export");
  await page.getByText(/^9 frames of 16x16/).waitFor();
  assert.equal(await editor.row("sweep").count(), 0);
});

test("a fill that nothing shows any more goes, unless it was typed", async (editor) => {
  const bound = { preset: "potion", values: { health: "70/100" }, bind: "health" };
  await editor.click("potion");
  await editor.click("Add a value");
  await editor.row("bind").getByRole("checkbox").check();
  await editor.holds(bound);
  await editor.click("Undo");
  await editor.holds({ preset: "potion", fill: 0.7, values: bound.values });
  await editor.typeScene({ ...bound, fill: 0.7 });
  await editor.page.getByText("Fill: reaches no layer").waitFor();
  await editor.holds({ ...bound, fill: 0.7 });
});
