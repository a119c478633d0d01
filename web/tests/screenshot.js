// Takes the manual's picture of the editor.
import path from "node:path";
import { startBrowser } from "./browser.js";
import { Editor } from "./editor.js";
import { ROOT } from "./tool.js";

const SCENE = {
  size: [640, 360],
  fill: 0.68,
  layers: [
    {
      box: [10, 20, 320, 320],
      start: 225,
      span: 270,
      thickness: 30,
      caps: "round",
      color: ["#7a3cff", "#22d3ff", "#4dffb0"],
      track: "#ffffff14",
      halo: 20,
      label: "{percent}",
      "label-size": 84,
      "label-color": "#f2f5fa",
    },
    { kind: "orb", shape: "flask", box: [350, 40, 116, 150], color: "#d81828", wave: 2 },
    { kind: "orb", box: [486, 56, 134, 134], color: "#1c54f0", "border-color": "#aab3c5", wave: 2 },
    {
      shape: "heart",
      box: [350, 216, 270, 48],
      repeat: 5,
      spacing: 6,
      direction: "right",
      color: "#ff3b5c",
      bevel: 5,
    },
    {
      kind: "bar",
      box: [350, 286, 270, 26],
      corner: 5,
      segments: 10,
      gap: 4,
      color: ["#ff7a2f", "#ffd84a"],
      bevel: 3,
    },
  ],
};

const host = await startBrowser();
const editor = await Editor.open(host, { width: 1280, height: 800 });
await editor.typeScene(SCENE);
await editor.shows(SCENE);
await editor.choose("Command");
await editor.click("1 ring");
await editor.click("Pick color");
await editor.page
  .getByRole("region", { name: "Its paint" })
  .evaluate((group) => group.scrollIntoView());
await editor.row("halo").hover();
await editor.page.waitForTimeout(3000);
await editor.page.screenshot({ path: path.join(ROOT, "docs/pictures/editor.png") });
await editor.close();
await host.stop();
