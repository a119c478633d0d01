#include "bench/bench.h"

static const peer ours = {"radialbar", .driver = &radialbar_driver};
static const peer baseline = {"ours", .driver = &baseline_driver};
static const peer bare_loop = {"a bare C loop", .driver = &bare_loop_driver};
static const peer floor_peer = {"memset", .driver = &memset_driver};
static const peer llvmpipe = {"llvmpipe", &llvmpipe_driver,
                              .source = "libosmesa6-dev: run `make deps bench`"};
static const peer sdl = {"SDL", &sdl_driver, .source = "libsdl2-dev: run `make deps bench`"};
const peer other_commit = {"The other commit", .driver = &other_commit_driver};
const peer cairo_peer = {"Cairo", &cairo_driver, .source = "libcairo2-dev: run `make deps bench`"};
const peer skia_peer = {"Skia", &skia_driver, .source = "@napi-rs/canvas: run `make deps bench`"};

const peer *const peers[] = {&ours,       &other_commit, &baseline, &bare_loop, &floor_peer,
                             &cairo_peer, &skia_peer,    &llvmpipe, &sdl,       NULL};

// The worst pixels are where a peer's arc meets its track: two half-covered shapes, one over the
// other, leave a quarter of the pixel open.
#define RING_TOLERANCE .tolerance = {.worst = 80, .mean = 1.5}
// We smooth the steps of an 8-bit mask, and a shader does not.
#define MASK_TOLERANCE .tolerance = {.worst = 12, .mean = 0.5}

#define BEATS_CAIRO {{&cairo_peer, .target = {.at_least = 1}}}, RING_TOLERANCE

#define AS_FAST_AS_RGBA                                                                            \
    {                                                                                              \
        {                                                                                          \
            &baseline, .target = {.at_most = 1.1 }                                                 \
        }                                                                                          \
    }

#define SPEEDOMETER                                                                                \
    .tolerance = {.worst = 2, .mean = 2.5, .spared = 0.015}, .size = 256,                          \
    .scenes = {"{\"preset\": \"speedometer\"}"}

// The ring of the other works as a scene, with more keys.
#define RING_SCENE(keys)                                                                           \
    "{\"radius\": \"96%\", \"thickness\": \"25%\", \"color\": \"#33cc66\", " keys "}"
#define HALO_SCENE(blur) RING_SCENE("\"track\": \"none\", \"halo\": " #blur)
#define SHADOW_SCENE(track) RING_SCENE("\"track\": \"" track "\", \"shadow\": [2, 4, 6]")

// A first frame follows the prepared bar that it belongs to. A work without rivals has a ratio only
// when another commit races too.
// clang-format off
const work drawing_works[] = {
    {"ring", "Track and arc",
     {{&cairo_peer, {.at_least = 8}, .when_large = 4}, {&skia_peer, .target = {.at_least = 2}},
      {.peer = &floor_peer}},
     .tolerance = {.worst = 112, .mean = 1.5}}, // Skia's own edge error comes near this
    {"first-ring", "Its first frame",
     {{&cairo_peer, {.at_least = 4}, .when_large = 2.3}},
     RING_TOLERANCE, .fresh = NEW_BAR},
    {"ring-spinning", "Turned in each frame",
     {{&cairo_peer, {.at_least = 3}, .when_large = 2}},
     RING_TOLERANCE, .ring = {.spins = true}},
    {"ring-spinning-segments", "The same, with 12 segments", BEATS_CAIRO,
     .ring = {.spins = true, .segments = 12}},
    {"ring-opacity", "At opacity 0.99",
     {{&baseline, .target = {.at_most = 2}}},
     .tolerance = {.worst = 3, .mean = 3}, .ring = {.fade = 0.01}},
    {"ring-caps", "With round caps", BEATS_CAIRO, .ring = {.round_caps = true}},
    {"ring-segments", "With 12 segments", BEATS_CAIRO, .ring = {.segments = 12}},
    {"ring-border", "With a border", BEATS_CAIRO, .ring = {.border = 0.015}},
    {"ring-trail", "With a trail", BEATS_CAIRO, .ring = {.trail = 0.15}},
    {"ring-rotated", "Rotated", BEATS_CAIRO, .ring = {.rotation = 0.1}},
    {"ring-gradient", "With a gradient along it", BEATS_CAIRO, .ring = {.gradient = true}},
    {"first-ring-gradient", "Its first frame", .speedup = 2, .fresh = NEW_BAR,
     .ring = {.gradient = true}},
    {"first-bar", "The first frame of a straight bar with round corners", .speedup = 2,
     .flatness = 8, .fresh = NEW_BAR},
    {"mask-ring", "Feathered mask of that ring, three textures",
     {{&llvmpipe, .target = {.at_least = 12}}}, MASK_TOLERANCE},
    {"first-mask-ring", "Its first frame", .fresh = NEW_BAR},
    {"mask-square", "The same, covering every pixel",
     {{&llvmpipe, .target = {.at_least = 14}}}, MASK_TOLERANCE},
    {"first-mask-square", "Its first frame", .fresh = NEW_BAR},
    {"first-mask-angle", "The same, with an angle gradient as the mask", .speedup = 1.8,
     .fresh = NEW_BAR},
    {"orb", "Orb", {{&llvmpipe, .target = {.at_least = 7}}}, .tolerance = {.worst = 16, .mean = 1}},
    {"first-orb", "Its first frame, in a new context", .fresh = NEW_CONTEXT},
    // By hand, it has no readout.
    {"scene", "The speedometer preset", {{&baseline, .target = {.at_most = 1.2}}}, SPEEDOMETER},
    {"new-scene", "Creating and destroying it", {{&baseline, .target = {.at_most = 2}}}, SPEEDOMETER},
    {"new-scene-bare", "The same, without its readout", {{&baseline, .target = {.at_most = 2}}},
     .tolerance = {.worst = 2, .mean = 0.1}, .size = 256, .scenes = {"{\"preset\": \"speedometer\", \"label\": \"\"}"}},
    {"halo", "An arc with a halo of 16", {{&skia_peer, .target = {.at_least = 2}}},
     .tolerance = {.worst = 112, .mean = 3}, .size = 256, .ring = {.halo = 16}, .scenes = {HALO_SCENE(16)}},
    // The baseline is another picture.
    {"halo-wide", "With a halo of 64", {{&baseline, .target = {.at_most = 1.5}}, {.peer = &skia_peer}},
     .tolerance = {.worst = 112, .mean = 32}, .size = 256, .ring = {.halo = 64},
     .scenes = {HALO_SCENE(64), HALO_SCENE(16)}},
    // A track that is all but opaque makes the shadow change with the fill.
    {"shadow", "A ring with a shadow that does not change", {{.peer = &baseline}},
     .tolerance = {.worst = 2, .mean = 1}, .size = 256, .scenes = {SHADOW_SCENE("#333333"), SHADOW_SCENE("#333333fe")}},
    // SDL moves corners to whole pixels.
    {"wheel", "Hue wheel of 180 triangles",
     {{&llvmpipe, .target = {.at_least = 2.5}}, {&sdl, .target = {.at_least = 10}}},
     .tolerance = {.worst = 8, .mean = 5, .spared = 0.02}},
    {"wheel-aa", "The same, anti-aliased",
     {{&baseline, .target = {.at_most = 3}}},
     .tolerance = {.worst = 2, .mean = 2, .spared = 0.025}},
    {"ring-bgra", "The ring in BGRA", AS_FAST_AS_RGBA, .blue_first = RBAR_BGRA8_PREMUL},
    {"ring-bgrx", "The ring in BGRX", AS_FAST_AS_RGBA, .blue_first = RBAR_BGRX8},
    {"ring-gradient-bgrx", "Its gradient in BGRX", AS_FAST_AS_RGBA, .blue_first = RBAR_BGRX8,
     .ring = {.gradient = true}},
    {"mask-square-bgrx", "The square mask in BGRX", AS_FAST_AS_RGBA, .blue_first = RBAR_BGRX8},
    {"orb-bgrx", "The orb in BGRX", AS_FAST_AS_RGBA, .blue_first = RBAR_BGRX8},
    {"wheel-bgrx", "The hue wheel in BGRX", AS_FAST_AS_RGBA, .blue_first = RBAR_BGRX8},
    {"quad", "Rotated bilinear quad",
     {{&llvmpipe, .target = {.at_least = 1.7}}},
     .tolerance = {.worst = 4, .mean = 1, .spared = 0.001}},
    {"callback", "A per-pixel callback",
     {{&bare_loop, .target = {.at_most = 1.5}}},
     .tolerance = {.worst = 1, .mean = 0.1}},
    {0},
};

const work process_works[] = {
    {"png-sheet", "The ring as a sheet of 101 frames, to PNG",
     {{&cairo_peer, .target = {.at_least = 4.5}}}, RING_TOLERANCE, .size = 256, .frames = 101},
    {"png-sheet-single", "The same, on one thread",
     {{&cairo_peer, .target = {.at_least = 4}}}, RING_TOLERANCE, .size = 256, .frames = 101,
     .tool = {.has_one_thread = true}},
    {"png-sheet-fast", "With `--compress fast`",
     {{&cairo_peer, .target = {.at_least = 10}}}, RING_TOLERANCE, .size = 256, .frames = 101,
     .tool = {.compress = "fast"}},
    {"png-frame", "One frame, to PNG",
     {{&cairo_peer, .target = {.at_least = 2.2}}}, RING_TOLERANCE, .size = 256, .frames = 1},
    {"png-mask", "`render --mask` of an 8-bit ramp that covers every pixel", .size = 1024, .frames = 1,
     .tool = {"--mask", .input = "mask --kind bar --size 1024 --depth 8"}},
    {"png-knob", "`sheet --turn 270` of a sprite of 2048²", .size = 64, .frames = 101,
     .tool = {"--turn 270 --sprite", .input = "render --kind orb --fill 0.6 --size 2048"}},
    {"png-palette", "The health orb's sheet with `--palette 256`",
     {{&baseline, .target = {.at_most = 2}}}, .tolerance = {.worst = 64, .mean = 2.5}, .size = 128,
     .frames = 101, .tool = {"--preset health-orb", .palette = "256"}},
    {"player-sheet", "`sheet --preset dial`, on one thread", .tolerance = {.worst = 255, .mean = 1.5}, .size = 256,
     .frames = 101, .tool = {"--preset dial", .has_one_thread = true}},
    {"png-packed", "The health orb's sheet with `--layout packed`",
     {{&baseline, .target = {.at_most = 1.5}}}, .size = 128, .frames = 101,
     .tool = {"--preset health-orb --export json", .packs = true}},
    {"png-packed-dial", "The speedometer's sheet with `--layout packed`",
     {{&baseline, .target = {.at_most = 1.5}}}, .size = 256, .frames = 101,
     .tool = {"--preset speedometer --export json", .packs = true}},
    {"threads", "Drawing an orb on two threads", {{&baseline, .target = {.at_least = 1.6}}}, .size = 2048,
     .is_threaded = true},
    {0},
};
// clang-format on
