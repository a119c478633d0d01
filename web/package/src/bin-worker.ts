import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { runTool } from "./instance.js";
import { nodeSystem, readModule } from "./node-system.js";
import type { System } from "./system.js";

export interface Job {
  words: string[];
  terminal: System["terminal"];
  /** Takes a Temporary whenever one comes or goes. */
  port: MessagePort;
}

export interface Temporary {
  path: string;
  exists: boolean;
}

const { words, terminal, port } = workerData as Job;
const system = nodeSystem(terminal, (path, exists) => port.postMessage({ path, exists }));
parentPort?.postMessage(await runTool(await readModule(), system, words));
