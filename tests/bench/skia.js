// Skia's side of the benchmark. It prints its version, and then obeys one JSON array on each line
// of its input: the name of a command, and its arguments. Angles are in turns from 12 o'clock.
"use strict";

const readline = require("node:readline");
const { createCanvas } = require("@napi-rs/canvas");
const { version } = require("@napi-rs/canvas/package.json");

const radians = (turns) => (turns - 0.25) * 2 * Math.PI;

const methods = {
  stroke(context, { x, y, inner, outer }, from, to, color) {
    context.strokeStyle = color;
    context.lineWidth = outer - inner;
    context.beginPath();
    context.arc(x, y, (inner + outer) / 2, radians(from), radians(to));
    context.stroke();
  },
  fill(context, { x, y, inner, outer }, from, to, color) {
    context.fillStyle = color;
    context.beginPath();
    context.arc(x, y, outer, radians(from), radians(to));
    context.arc(x, y, inner, radians(to), radians(from), true);
    context.fill();
  },
  nothing() {},
};

const rings = new Map();

function draw(ring, fill) {
  const { context, size, start, color, track } = ring;
  context.clearRect(0, 0, size, size);
  if (track) methods[ring.method](context, ring, start + fill, start + 1, track);
  methods[ring.method](context, ring, start, start + fill, color);
  // The canvas only records, until somebody asks for a pixel.
  context.getImageData(0, 0, 1, 1);
}

const commands = {
  prepare(id, ring) {
    const canvas = createCanvas(ring.size, ring.size);
    const context = canvas.getContext("2d");
    if (ring.blur > 0) Object.assign(context, { shadowBlur: ring.blur, shadowColor: ring.color });
    rings.set(id, { ...ring, canvas, context });
  },
  // Answers with the microseconds in all.
  time(id, ...fills) {
    const ring = rings.get(id);
    const start = performance.now();
    for (const fill of fills) draw(ring, fill);
    console.log(String((performance.now() - start) * 1000));
  },
  // Answers with the bytes, premultiplied.
  pixels(id) {
    process.stdout.write(Buffer.from(rings.get(id).canvas.data()));
  },
  release(id) {
    rings.delete(id);
  },
};

console.log(`@napi-rs/canvas ${version}, on Node.js ${process.versions.node}`);
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  const [name, ...rest] = JSON.parse(line);
  commands[name](...rest);
});
