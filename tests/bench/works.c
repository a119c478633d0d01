#include "bench/bench.h"

// The worst pixels are where a peer's arc meets its track: two half-covered shapes, one over the
// other, leave a quarter of the pixel open.
const work ring_work = {"track and 70% arc", .worst_tolerance = 80, .mean_tolerance = 1};

const work *const works[] = {&ring_work, NULL};

const peer *const peers[] = {&radialbar_peer, &cairo_peer, NULL};
