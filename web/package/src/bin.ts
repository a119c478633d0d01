#!/usr/bin/env node
// The command-line tool. It runs in a worker, since only an idle thread hears of an interrupt, and
// can then remove the temporary files.
import { rmdirSync, statSync, unlinkSync, writeSync } from "node:fs";
import { isatty } from "node:tty";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import type { Job, Temporary } from "./bin-worker.js";

const EXIT_ERROR = 2;
const { port1: temporaries, port2: port } = new MessageChannel();

function removeTemporaries(): void {
  const left = new Set<string>();
  for (let next; (next = receiveMessageOnPort(temporaries));) {
    const { path, exists } = next.message as Temporary;
    left[exists ? "add" : "delete"](path);
  }
  // Files are newer than their folders, so they go first.
  for (const path of [...left].reverse()) {
    try {
      (statSync(path).isDirectory() ? rmdirSync : unlinkSync)(path);
    } catch {
      // It is gone already, or is a folder that holds finished files.
    }
  }
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.once(signal, () => {
    removeTemporaries();
    // Dying of the signal itself tells a shell to stop its script.
    process.kill(process.pid, signal);
  });
}

const { columns, rows } = isatty(1) ? process.stdout : { columns: 0, rows: 0 };
const job: Job = { words: process.argv.slice(2), terminal: { columns, rows }, port };
// It writes to the descriptors itself. Node's streams would make a shared pipe non-blocking.
new Worker(new URL("bin-worker.js", import.meta.url), {
  workerData: job,
  transferList: [port],
  stdout: true,
  stderr: true,
})
  .on("message", (status: number) => process.exit(status))
  .on("error", (error) => {
    removeTemporaries();
    writeSync(2, `radialbar: ${error.message}\n`);
    process.exit(EXIT_ERROR);
  });
