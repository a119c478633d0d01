import fs from "node:fs";
import { isatty } from "node:tty";
import type { System } from "./system.js";

/** Another process may have left a shared pipe or terminal non-blocking. */
function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

/** `track` hears of each temporary file and new folder when it comes, and when it goes. */
export function nodeSystem(
  terminal: System["terminal"],
  track: (path: string, exists: boolean) => void,
): System {
  return {
    terminal,
    environment: Object.entries(process.env).map((entry) => entry.join("=")),
    isTerminal: isatty,
    examine(file) {
      const stats =
        typeof file === "number"
          ? fs.fstatSync(file, { bigint: true })
          : fs.statSync(file, { bigint: true });
      return {
        kind: stats.isFile() ? "file" : stats.isDirectory() ? "folder" : "device",
        volume: stats.dev,
        number: stats.ino,
        size: stats.size,
        permissions: stats.mode & 0o777n,
      };
    },
    checkWritable: (path) => fs.accessSync(path, fs.constants.W_OK),
    readLink(path) {
      try {
        return fs.readlinkSync(path);
      } catch {
        return undefined;
      }
    },
    rename(from, to) {
      fs.renameSync(from, to);
      track(from, false);
    },
    remove(path) {
      fs.unlinkSync(path);
      track(path, false);
    },
    createFolder(path) {
      fs.mkdirSync(path);
      track(path, true);
    },
    removeFolder(path) {
      fs.rmdirSync(path);
      track(path, false);
    },
    listFolder: (path) => fs.readdirSync(path),
    open: (path, forWriting) => fs.openSync(path, forWriting ? "w" : "r"),
    create(path, permissions) {
      const descriptor = fs.openSync(path, "wx");
      track(path, true);
      try {
        if (permissions !== undefined) fs.fchmodSync(descriptor, permissions);
      } catch {
        // A file system without permissions has none to keep.
      }
      return descriptor;
    },
    read: (descriptor, into) => patiently(() => fs.readSync(descriptor, into)),
    write: (descriptor, bytes) => patiently(() => fs.writeSync(descriptor, bytes)),
    close: (descriptor) => fs.closeSync(descriptor),
  };
}

export function readModule(): Promise<WebAssembly.Module> {
  return WebAssembly.compile(fs.readFileSync(new URL("radialbar.wasm", import.meta.url)));
}
