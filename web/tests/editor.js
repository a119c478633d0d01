// The editor, as a user works it.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startBrowser } from "./browser.js";
import { render } from "./tool.js";

const PATIENCE_MILLISECONDS = 20_000;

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
function watchPreview() {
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
    const editor = new Editor();
    const page = (editor.page = await context.newPage());
    page.on("pageerror", (error) => editor.faults.push(error.stack));
    page.on("request", (request) => {
      if (![url, "blob:", "data:"].some((start) => request.url().startsWith(start)))
        editor.faults.push(request.url());
    });
    await page.goto(url + hash);
    await page.waitForFunction(() => window.lastFrame);
    return editor;
  }

  /** The page asks before it is left, for as long as it has not stored everything. */
  async reload() {
    await this.page.waitForFunction(() =>
      dispatchEvent(new Event("beforeunload", { cancelable: true })),
    );
    await this.page.reload();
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

  async typeScene(scene) {
    await this.choose("JSON");
    await this.field("The scene's JSON").fill(
      typeof scene === "string" ? scene : JSON.stringify(scene),
    );
  }

  async drop(files) {
    const entries = Object.entries(files).map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString("base64"),
    ]);
    await this.page.evaluate((entries) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of entries)
        dataTransfer.items.add(
          new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
        );
      document.body.dispatchEvent(
        new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }),
      );
    }, entries);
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
