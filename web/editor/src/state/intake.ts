// What comes in: dropped and picked files, typed JSON, and links. Whatever is wrong with them gets
// a message, and leaves the work as it was.
import { batch, signal } from "@preact/signals";
import { unzipSync } from "fflate";
import { keepContent } from "../engine/contents";
import { assistant, messageOf, refusalOf } from "../engine/engine";
import type { Bytes } from "../engine/protocol";
import {
  baseName,
  extensionOf,
  EXTENSIONS,
  hasOwnName,
  pickFiles,
  sortOf,
  spellBytes,
} from "../model/files";
import { LINK_PREFIX, textOfLink } from "../model/link";
import type { FileSort } from "../model/options";
import { withoutSceneName } from "../model/problem";
import { needsRasterising, rasterise } from "../model/rasterise";
import { filesNamedIn, parseScene, renameFiles, type Scene } from "../model/scene";
import { replaceScene } from "./editing";
import { complain, tell } from "./notices";
import { draft, edit, work } from "./work";

const MAX_FILE_SIZE = 128 << 20;
const MAX_SCENE_SIZE = 4 << 20;

/** Files that have come in, and wait to be told what they are for. */
export const unplaced = signal<string[]>([]);

function checkSize(size: number, limit: number): void {
  if (size > limit) throw new Error(`it is too large; the editor's limit is ${spellBytes(limit)}`);
}

/** A scene that merely clashes or lacks a file is let in, since the editor can mend it. */
export async function readScene(text: string): Promise<Scene> {
  checkSize(text.length, MAX_SCENE_SIZE);
  const scene = parseScene(text);
  const refusal = withoutSceneName((await refusalOf({ json: text, files: {} })) ?? "");
  if (!scene || /^line \d|the limit is/.test(refusal)) throw new Error(refusal || "it is no scene");
  return scene;
}

function decodeScene(bytes: Bytes): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text; save it as UTF-8");
  }
}

/** The least scene that reads a file of each sort. */
const TRIALS: Record<FileSort, (file: string) => Scene> = {
  image: (under) => ({ under }),
  font: (font) => ({ font, label: " " }),
  palette: (palette) => ({ palette }),
};

async function checkFile(sort: FileSort, extension: string, id: string): Promise<void> {
  const name = `trial${extension}`;
  const json = JSON.stringify({ ...TRIALS[sort](name), size: 1 });
  try {
    await assistant.call("draw", { json, files: { [name]: id }, slot: "trial", state: {} });
  } catch (error) {
    throw new Error(messageOf(error).replace(/^.*?trial\.\w+: /, ""), { cause: error });
  }
}

/** Files in a zip lose their folders, unless only those tell them apart. */
function namesInZip(paths: string[]): (path: string) => string {
  const scene = paths.find((path) => sortOf(path) === "scene") ?? "";
  const home = scene.slice(0, scene.length - baseName(scene).length);
  return (path) =>
    hasOwnName(path, paths) ? baseName(path) : path.slice(path.startsWith(home) ? home.length : 0);
}

/** One drop, or one choice of files. */
class Delivery {
  readonly files = new Map<string, string>();
  opened?: { scene: Scene; title: string };

  async take(name: string, read: () => Promise<Bytes>): Promise<void> {
    try {
      await this.sort(name, await read());
    } catch (error) {
      complain(`Cannot use ${name}: ${messageOf(error)}`);
    }
  }

  private async sort(name: string, bytes: Bytes): Promise<void> {
    const sort = sortOf(name);
    if (!sort) throw new Error("it is not named as an image, a font, a palette or a scene");
    if (extensionOf(name) === ".zip") return this.unzip(bytes);
    if (needsRasterising(name)) return this.sort(`${name}.png`, await rasterise(name, bytes));
    if (sort === "scene") {
      if (this.opened) throw new Error("only one scene can be opened at a time");
      const title = baseName(name).slice(0, -".json".length);
      this.opened = { scene: await readScene(decodeScene(bytes)), title };
      return;
    }
    const id = keepContent(bytes);
    await checkFile(sort, extensionOf(name), id);
    this.files.set(name, id);
  }

  private async unzip(zip: Bytes): Promise<void> {
    let size = 0;
    const entries = unzipSync(zip, {
      filter({ name, originalSize }) {
        checkSize((size += originalSize), MAX_FILE_SIZE);
        const isLitter = baseName(name).startsWith(".") || extensionOf(name) === ".zip";
        return sortOf(name) !== undefined && !isLitter;
      },
    });
    if (Object.keys(entries).length === 0) throw new Error("it holds nothing that a scene can use");
    const nameOf = namesInZip(Object.keys(entries));
    for (const [path, bytes] of Object.entries(entries))
      await this.take(nameOf(path), () => Promise.resolve(bytes));
  }
}

/** A browser gives files without their folders, so a scene has to name them so too. */
function withoutFolders(scene: Scene, delivered: Map<string, string>): Scene {
  const paths = [...filesNamedIn(scene)];
  return renameFiles(scene, (path) =>
    !delivered.has(path) && hasOwnName(path, paths) ? baseName(path) : path,
  );
}

/** Gives the names of the images, fonts and palettes that were let in. */
export async function addFiles(given: File[]): Promise<string[]> {
  const delivery = new Delivery();
  for (const file of given) {
    await delivery.take(file.name, async () => {
      checkSize(file.size, MAX_FILE_SIZE);
      return new Uint8Array(await file.arrayBuffer());
    });
  }
  const files = { ...work.value.files, ...Object.fromEntries(delivery.files) };
  const { opened } = delivery;
  if (opened)
    replaceScene(withoutFolders(opened.scene, delivery.files), { files, title: opened.title });
  else edit({ files });
  return opened ? [] : [...delivery.files.keys()];
}

/** A file that the scene names already just takes its place. */
export async function addAndPlaceFiles(given: File[]): Promise<void> {
  const names = await addFiles(given);
  const named = filesNamedIn(work.value.scene);
  unplaced.value = names.filter((name) => !named.has(name));
}

export function openFiles(): void {
  pickFiles(Object.values(EXTENSIONS).flat(), (picked) => void addAndPlaceFiles(picked));
}

/** The text stays as it is typed, until the scene changes in some other way. */
export async function typeScene(text: string): Promise<void> {
  draft.value = { ...draft.value, text };
  const scene = await readScene(text).catch(messageOf);
  if (draft.value?.text !== text) return;
  batch(() => {
    if (typeof scene !== "string") edit({ scene }, "json");
    draft.value = typeof scene === "string" ? { text, message: scene } : { text };
  });
}

export async function openLink(): Promise<void> {
  if (!location.hash.startsWith(LINK_PREFIX)) return;
  const text = textOfLink(location.hash);
  // Or a reload would open it again, over the changes since.
  history.replaceState(null, "", location.pathname + location.search);
  try {
    if (!text || !parseScene(text)) throw new Error("it is damaged, or was cut short");
    replaceScene(await readScene(text));
    tell("Opened the link. Undo brings back what was here.");
  } catch (error) {
    complain(`Cannot open the link: ${messageOf(error)}`);
  }
}
