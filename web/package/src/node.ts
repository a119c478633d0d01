// The module, for Node, which cannot fetch a file. It has the types of index.ts.
import { sceneCreator } from "./creator.js";
import { readModule } from "./node-system.js";

export const createScene = sceneCreator(readModule);
