// Times the built editor in Chromium. docs/editor.md has the method.
import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { startBrowser } from "./browser.js";
import { Editor } from "./editor.js";
import { PRESETS, ROOT } from "./tool.js";

const SIDE = 256;
const HUD = JSON.parse(fs.readFileSync(`${ROOT}/docs/hud.json`));

/** Moves the scrubber in each of the screen's frames, and counts the pictures that come. */
async function scrub(slider) {
  const nextTick = () => new Promise(requestAnimationFrame);
  let count = 0;
  const hear = () => count++;
  const begun = await nextTick();
  addEventListener("frame", hear);
  let now = begun;
  for (let step = 0; step < 180; step++, now = await nextTick()) {
    slider.value = slider.max * (0.05 + (step % 90) / 100);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
  removeEventListener("frame", hear);
  slider.dispatchEvent(new Event("change", { bubbles: true }));
  return (1000 * count) / (now - begun);
}

/** Changes each option in turn, and times it up to the screen's frame that has the new picture. */
async function changeEach(mostPixels) {
  const find = (selector) => document.querySelector(selector);
  const fire = (input, type) => input.dispatchEvent(new Event(type, { bubbles: true }));
  const rest = () => new Promise((resolve) => setTimeout(resolve, 150));
  const change = (row) => {
    const input = row?.querySelector(
      "[type=range], select, [role=switch], [type=radio]:not(:checked), .swatch + input",
    );
    if (!input) return false;
    if (input.type === "range") {
      const [before, low, high] = [input.value, +input.min, +input.max];
      for (const share of [0.3, 0.7])
        if (input.value === before) input.value = low + share * (high - low);
      return fire(input, "input");
    }
    if (input.type === "text") input.value = "#3aa0e0";
    else if (input.options) input.selectedIndex = (input.selectedIndex + 1) % input.length;
    else return (input.click(), true);
    return fire(input, "change");
  };
  const outcome = () =>
    new Promise((resolve) => {
      const end = (isDrawn) => (clearInterval(watch), resolve(isDrawn));
      // A task that is posted as the screen's frame begins runs once that has been painted.
      const painted = () => scheduler.postTask(() => end(true), { priority: "user-blocking" });
      addEventListener("frame", () => requestAnimationFrame(painted), { once: true });
      const watch = setInterval(() => find(".remarks .clash") && end(false), 20);
    });
  const times = [];
  for (const { dataset } of document.querySelectorAll("[data-option][data-idle=false]")) {
    const begun = performance.now();
    if (!change(find(`[data-option="${dataset.option}"]`))) continue;
    const isDrawn = await outcome();
    if (isDrawn && window.lastFrame.width * window.lastFrame.height <= mostPixels)
      times.push({ name: dataset.option, time: performance.now() - begun });
    const undone = new Promise((resolve) => addEventListener("frame", resolve, { once: true }));
    find("[aria-label=Undo]").click();
    await undone.then(rest);
  }
  return times.sort((a, b) => a.time - b.time);
}

const host = await startBrowser();
const editor = await Editor.open(host);
const { page } = editor;
const size = [...host.served.values()].reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
console.log(`First load: ${Math.round(size / 1000)} KB gzipped, in ${host.served.size} files\n`);
console.log(
  "| Preset | Scrubbing, frames a second | Changes | Median, ms | Slowest, ms |\n|---|---|---|---|---|",
);
for (const preset of process.env.ONLY?.split(" ") ?? [...PRESETS, "hud"]) {
  if (preset === "hud") {
    await editor.typeScene(HUD);
    await editor.choose("Command");
    await editor.selectLayer(4);
  } else await editor.click(preset);
  await page.waitForTimeout(500);
  const closed = page.locator("h3 > [aria-expanded=false]");
  while (await closed.count()) await closed.first().click();
  const rate = await page.getByRole("slider", { name: "Scrub the fill" }).evaluate(scrub);
  await page.waitForTimeout(300);
  const times = await page.evaluate(
    changeEach,
    preset === "hud" ? HUD.size[0] * HUD.size[1] : SIDE ** 2,
  );
  const [median, slowest] = [times[times.length >> 1], times.at(-1)];
  const figures = [rate, times.length, median.time, slowest.time].map(Math.round);
  console.log(`| ${preset} | ${figures.join(" | ")} (${slowest.name}) |`);
}
await editor.close();
await host.stop();
