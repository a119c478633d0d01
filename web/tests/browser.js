// The built site in headless Chromium, served from a subfolder by a host that knows few types.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { BUILD } from "./tool.js";

const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export async function startBrowser(site = path.join(BUILD, "editor")) {
  const served = new Map();
  const server = http.createServer(({ url }, response) => {
    const { pathname } = new URL(url, "http://localhost");
    const file = path.join(site, pathname.slice(FOLDER.length) || "index.html");
    if (!pathname.startsWith(FOLDER) || !fs.existsSync(file)) return response.writeHead(404).end();
    served.set(file, fs.readFileSync(file));
    response.setHeader("content-type", TYPES[path.extname(file)] ?? "application/octet-stream");
    response.end(served.get(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  return {
    browser,
    served,
    url: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    stop: () => browser.close().finally(() => server.close()),
  };
}
