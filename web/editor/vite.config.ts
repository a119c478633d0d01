import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

// web.mk passes its build folder.
const build = process.env.BUILD ?? fileURLToPath(new URL("../../build", import.meta.url));

export default defineConfig({
  base: "./",
  resolve: { alias: { "@wasm": resolve(build, "wasm") } },
  build: { outDir: resolve(build, "editor"), emptyOutDir: true, target: "es2022" },
});
