#include "bench/bench.h"

static const peer ours = {"radialbar", .driver = &radialbar_driver};
static const peer baseline = {"ours", .driver = &baseline_driver};
static const peer bare_loop = {"a bare C loop", .driver = &bare_loop_driver};
static const peer floor_peer = {"memset", .driver = &memset_driver};
static const peer llvmpipe = {"llvmpipe", &llvmpipe_driver, .source = "libosmesa6-dev"};
static const peer sdl = {"SDL", &sdl_driver, .source = "libsdl2-dev"};
const peer cairo_peer = {"Cairo", &cairo_driver, .source = "libcairo2-dev"};
const peer skia_peer = {"Skia", &skia_driver, .source = "Node.js and npm's @napi-rs/canvas"};

const peer *const peers[] = {&ours,      &baseline, &bare_loop, &floor_peer, &cairo_peer,
                             &skia_peer, &llvmpipe, &sdl,       NULL};

// The worst pixels are where a peer's arc meets its track: two half-covered shapes, one over the
// other, leave a quarter of the pixel open.
#define RING_TOLERANCE .tolerance = {.worst = 80, .mean = 1.5}
#define BEATS_CAIRO {{&cairo_peer, {.at_least = 1}}}, RING_TOLERANCE

const work drawing_works[] = {
    {"ring",
     "Track and arc",
     {{&cairo_peer, {.at_least = 4}}, {&skia_peer, {.at_least = 2}}, {.peer = &floor_peer}},
     .tolerance = {.worst = 112, .mean = 1.5}}, // Skia's own edge error comes near this
    {"ring-caps", "With round caps", BEATS_CAIRO, .ring = {.round_caps = true}},
    {"ring-segments", "With 12 segments", BEATS_CAIRO, .ring = {.segments = 12}},
    {"ring-gradient", "With a gradient along it", BEATS_CAIRO, .ring = {.gradient = true}},
    {"ring-border", "With a border", BEATS_CAIRO, .ring = {.border = 0.015}},
    {"ring-trail", "With a trail", BEATS_CAIRO, .ring = {.trail = 0.15}},
    {"ring-rotated", "Rotated", BEATS_CAIRO, .ring = {.rotation = 0.1}},
    {"ring-spinning", "Turned, and so prepared, in each frame", BEATS_CAIRO,
     .ring = {.spins = true}},
    // We smooth the steps of an 8-bit mask, and a shader does not.
    {"mask-ring",
     "Feathered mask of that ring, three textures",
     {{&llvmpipe, {.at_least = 12}}},
     .tolerance = {.worst = 12, .mean = 0.5}},
    {"mask-square",
     "The same, covering every pixel",
     {{&llvmpipe, {.at_least = 12}}},
     .tolerance = {.worst = 12, .mean = 0.5}},
    {"orb", "Orb", {{&llvmpipe, {.at_least = 2.5}}}, .tolerance = {.worst = 16, .mean = 1}},
    // SDL moves corners to whole pixels.
    {"wheel",
     "Hue wheel of 180 triangles",
     {{&llvmpipe, {.at_least = 2.5}}, {&sdl, {.at_least = 10}}},
     .tolerance = {.worst = 8, .mean = 5, .spared = 0.02}},
    {"wheel-aa",
     "The same, anti-aliased",
     {{&baseline, {.at_most = 3}}},
     .tolerance = {.worst = 2, .mean = 2, .spared = 0.025}},
    {"quad",
     "Rotated bilinear quad",
     {{&llvmpipe, {.at_least = 1.7}}},
     .tolerance = {.worst = 4, .mean = 1, .spared = 0.001}},
    {"callback",
     "A per-pixel callback",
     {{&bare_loop, {.at_most = 1.5}}},
     .tolerance = {.worst = 1, .mean = 0.1}},
    {0},
};

const work process_works[] = {
    {"png-sheet",
     "The ring as a sheet of 101 frames, to PNG",
     {{&cairo_peer, {.at_least = 4}}},
     RING_TOLERANCE,
     .size = 256,
     .frames = 101},
    {"png-frame",
     "One frame, to PNG",
     {{&cairo_peer, {.at_least = 2}}},
     RING_TOLERANCE,
     .size = 256,
     .frames = 1},
    {"threads", "Drawing an orb on two threads", {{&baseline, {.at_least = 1.6}}}, .size = 2048},
    {0},
};
