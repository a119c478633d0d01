// The editor, as a user works it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startBrowser } from "./browser.js";
import { render } from "./tool.js";

const PATIENCE_MILLISECONDS = 20_000;

/** What a first visit shows. */
export const OPENING = {
  fill: 0.7,
  thickness: "22%",
  caps: "round",
  color: ["#7a3cff", "#22d3ff", "#4dffb0"],
  track: "#8080a030",
  halo: 16,
  edge: 24,
  label: "{percent}",
};

/** Repeats a check until it passes. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE_MILLISECONDS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

// A canvas premultiplies, so only what it is given can be compared byte for byte.
export function watchPreview() {
  const put = CanvasRenderingContext2D.prototype.putImageData;
  CanvasRenderingContext2D.prototype.putImageData = function (frame, ...rest) {
    put.call(this, frame, ...rest);
    window.lastFrame = frame;
    dispatchEvent(new Event("frame"));
  };
}

export class Editor {
  /** Uncaught errors, and requests to anywhere else. */
  faults = [];

  static async open({ browser, url }, { hash = "", width = 1360, height = 860 } = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await browser.newContext({ viewport: { width, height }, permissions });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await context.addInitScript(watchPreview);
    return new Editor().visit(context, url, hash);
  }

  /** Another tab of the same browser, once this one has stored its work. */
  async openTab() {
    await this.stored();
    return Object.assign(new Editor(), { faults: this.faults }).visit(
      this.page.context(),
      this.url,
    );
  }

  async visit(context, url, hash = "") {
    this.url = url;
    const page = (this.page = await context.newPage());
    page.on("pageerror", (error) => this.faults.push(error.stack));
    page.on("request", (request) => {
      if (![url, "blob:", "data:"].some((start) => request.url().startsWith(start)))
        this.faults.push(request.url());
    });
    await page.goto(url + hash);
    await page.waitForFunction(() => window.lastFrame);
    return this;
  }

  /** The page asks before it is left, for as long as it has not stored everything. */
  mayLeave = () =>
    this.page.evaluate(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  stored = () => eventually(async () => assert(await this.mayLeave()));

  async reload() {
    await this.stored();
    await this.page.reload();
    await this.button("Bars").waitFor();
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }

  button = (name) => this.page.getByRole("button", { name, exact: true });
  click = (name) => this.button(name).click();
  choose = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  field = (name) =>
    this.page.getByLabel(name, { exact: true }).and(this.page.locator("[type=text], textarea"));
  row = (name) => this.page.locator(`[data-option="${name}"]`);
  search = (words) => this.page.getByRole("searchbox").fill(words);
  alert = (text) => this.page.getByRole("alert").filter({ hasText: text }).waitFor();
  command = () => this.field("Command line").last().inputValue();

  async type(name, text) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  async scene() {
    await this.choose("JSON");
    return JSON.parse(await this.field("The scene's JSON").inputValue());
  }

  /** Waits until the scene is this one. */
  holds = (scene) => eventually(async () => assert.deepEqual(await this.scene(), scene));

  async typeScene(scene) {
    await this.choose("JSON");
    await this.field("The scene's JSON").fill(
      typeof scene === "string" ? scene : JSON.stringify(scene),
    );
  }

  /** Types a scene, and waits until it is shown and stored. */
  async make(scene, files) {
    await this.typeScene(scene);
    await this.shows(scene, files);
    await this.stored();
  }

  layer = (number) => this.page.getByRole("button", { name: new RegExp(`^${number} `) });
  selectLayer = (number) => this.layer(number).click();
  focused = () =>
    this.page.evaluate(
      () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
    );

  async addPart(preset) {
    await this.click(`Menu of ${preset}`);
    await this.page.getByRole("menuitem", { name: "Add as a part" }).click();
  }

  listed = (name) => this.page.getByRole("listitem", { name, exact: true });

  async openList() {
    if (!(await this.page.getByRole("dialog").isVisible())) await this.click("Bars");
  }

  /** Presses a button in a bar's row of the list. */
  async inList(bar, name) {
    await this.openList();
    await this.listed(bar).getByRole("button", { name, exact: true }).click();
    if (name === "Open") await this.page.getByRole("dialog").waitFor({ state: "detached" });
  }

  /** Waits until the list has just these bars, which are given in alphabetical order. */
  async lists(names) {
    await this.openList();
    const rows = this.page.getByRole("dialog").getByRole("listitem");
    const namesOf = (all) => all.map((row) => row.ariaLabel).sort();
    await eventually(async () => assert.deepEqual(await rows.evaluateAll(namesOf), names));
  }

  drop = (files) => this.deliver("drop", Object.entries(files));
  /** Takes pairs of a name and bytes, since names may repeat. */
  paste = (pairs) => this.deliver("paste", pairs);

  async deliver(type, pairs) {
    const entries = pairs.map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    const send = ([type, entries]) => {
      const data = new DataTransfer();
      for (const [name, base64] of entries)
        data.items.add(new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name));
      const options = { dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true };
      document.body.dispatchEvent(
        new (type === "drop" ? DragEvent : ClipboardEvent)(type, options),
      );
    };
    await this.page.evaluate(send, [type, entries]);
  }

  async download(button) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(button)]);
    return { name: download.suggestedFilename(), bytes: fs.readFileSync(await download.path()) };
  }

  /** In the window, from the picture's pixels. */
  async place(x, y) {
    const box = await this.page.getByRole("img", { name: "Preview" }).boundingBox();
    const zoom = box.width / (await this.page.evaluate(() => window.lastFrame.width));
    return [box.x + x * zoom, box.y + y * zoom];
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.place(...from)));
    await mouse.down();
    await mouse.move(...(await this.place(...to)), { steps: 3 });
    await mouse.up();
  }

  /** Waits until the preview has the native tool's very pixels for a scene. */
  async shows(scene, files) {
    const { width, height, data } = render(scene, files);
    const expected = [width, height, createHash("sha1").update(data).digest("hex")];
    const summary = async () => {
      const { width, height, data } = window.lastFrame;
      const hash = [...new Uint8Array(await crypto.subtle.digest("SHA-1", data))];
      return [width, height, hash.map((byte) => byte.toString(16).padStart(2, "0")).join("")];
    };
    const message = `the preview is not ${JSON.stringify(scene)}`;
    await eventually(async () =>
      assert.deepEqual(await this.page.evaluate(summary), expected, message),
    );
    await this.page.locator(".canvas[data-behind=false]").waitFor();
  }
}

/** Gives a test() whose body gets an editor with nothing stored. */
export function editorTests() {
  const starting = startBrowser();
  after(async () => (await starting).stop());
  return (name, body, options) =>
    test(name, async () => {
      const editor = await Editor.open(await starting, options);
      try {
        await body(editor);
      } finally {
        await editor.close();
      }
    });
}
