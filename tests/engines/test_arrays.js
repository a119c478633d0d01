// C arrays in C and C++ compilers, and their recipes against stand-ins that print what they get.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { readPicture } = require("./pictures.js");
const { command, snippet } = require("./recipes.js");
const { bakeRecipe } = require("./sheets.js");
const { newFolder, radialbar, run } = require("./tool.js");

const STRICT = [
  ..."-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I".split(" "),
  path.join(__dirname, "../cli/stand_in"),
];
const COMPILERS = ["gcc -x c -std=c99", "clang -x c -std=c11", "g++ -x c++ -std=c++11", "clang++ -x c++ -std=c++17", "g++ -x c++ -std=c++20"];
const NAMES = ["hp", "7 big bar's é血", 'a"b\\c??=\nd*', "class", "size", "_X__y", "-", "lv"];

async function compilesUnderAnyName(options) {
  const folder = newFolder("arrays");
  for (const name of NAMES)
    await radialbar(folder, [...`sheet --size 5 ${options} -o`.split(" "), `./${name}.c`]);
  const files = fs.readdirSync(folder).map((file) => `./${file}`);
  assert.equal(files.length, 2 * NAMES.length);
  for (const [compiler, ...flags] of COMPILERS.map((line) => line.split(" ")))
    await run(folder, compiler, [...flags, ...STRICT, "-fsyntax-only", ...files]);
}

// The program prints "x y level" for each pixel at 0.4, to be held against a channel of `render`.
async function expectRecipe(heading, program, channel) {
  const { folder } = await bakeRecipe(heading, {});
  fs.writeFileSync(path.join(folder, "main.cpp"), `#include <stdio.h>\n${program}`);
  await run(folder, "gcc", [...STRICT, "main.cpp", "hp.c", "-o", "main"]);
  const look = command(heading).slice(1).join(" ").replace(/ --(layout|export).*/, "");
  await radialbar(folder, `render ${look} --fill 0.4 -o bar.png`.split(" "));
  const { width, data } = readPicture(path.join(folder, "bar.png"));
  const levels = Buffer.alloc(data.length / 4);
  for (const line of (await run(folder, "./main", [])).stdout.trim().split("\n")) {
    const [x, y, level] = line.split(" ").map(Number);
    levels[y * width + x] = level;
  }
  assert(levels.includes(255) && levels.equals(data.filter((_, i) => i % 4 === channel)));
}

const LVGL = `#include "lvgl.h"
  struct lv_obj_t { const lv_image_dsc_t *source; int32_t x, y; };
  void lv_image_set_src(lv_obj_t *image, const void *to) { image->source = (const lv_image_dsc_t *)to; }
  void lv_obj_set_pos(lv_obj_t *image, int32_t x, int32_t y) { image->x = x; image->y = y; }
  ${snippet("LVGL", "c")}
  int main() {
    lv_obj_t image;
    show(&image, 0.4f);
    const int w = image.source->header.w, h = image.source->header.h;
    for (int i = 0; i < w * h; i++)
      printf("%d %d %d\\n", image.x + i % w, image.y + i / w, image.source->data[2 * w * h + i]);
  }`;

const ARDUINO = `struct {
    void drawBitmap(int x, int y, const unsigned char *bits, int w, int h, int on, int off) {
      for (int i = 0; i < w * h; i++) {
        const int byte = bits[i / w * ((w + 7) / 8) + i % w / 8];
        printf("%d %d %d\\n", x + i % w, y + i / w, 255 * (byte << i % w % 8 & 128 ? on : off));
      }
    }
  } static display;
  ${snippet("Arduino displays", "cpp")}
  int main() { draw_bar(0.4f, 0, 0); }`;

module.exports = [
  ...[
    "--export c --frames 1",
    "--export c --frames 3 --palette 4 --pixel-format indexed",
    "--export lvgl --frames 2 --pixel-format a8",
    "--export lvgl --frames 3 --layout packed",
  ].map((options) => [`Arrays: no warning with ${options}`, () => compilesUnderAnyName(options)]),
  ["Arrays: the recipe for LVGL", () => expectRecipe("LVGL", LVGL, 3)],
  ["Arrays: the recipe for Arduino", () => expectRecipe("Arduino displays", ARDUINO, 0)],
];
