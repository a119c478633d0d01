#include "property/reference.h"

#include <math.h>

typedef struct {
    int64_t x, y; // in 256ths of a pixel
} fixed;

static fixed snap(double x, double y) {
    return (fixed){llround(x * 256), llround(y * 256)};
}

// Positive where `p` is to the right of someone walking from `a` to `b` on the screen.
static int64_t side(fixed a, fixed b, fixed p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// Going clockwise, a left edge rises and a top edge runs to the right.
static bool is_top_or_left(fixed a, fixed b) {
    return b.y < a.y || (b.y == a.y && b.x > a.x);
}

bool reference_covers(const rbar_vertex corners[3], int x, int y, double weights[3]) {
    const fixed centre = snap(x + 0.5, y + 0.5);
    fixed at[3];
    for (int i = 0; i < 3; i++)
        at[i] = snap(corners[i].x, corners[i].y);
    const int64_t area = side(at[0], at[1], at[2]);
    if (area == 0)
        return false;
    const int step = area > 0 ? 1 : 2;
    for (int i = 0; i < 3; i++) {
        const fixed a = at[(i + step) % 3], b = at[(i + 2 * step) % 3];
        const int64_t inside = side(a, b, centre);
        if (inside < 0 || (inside == 0 && !is_top_or_left(a, b)))
            return false;
        weights[i] = (double)inside / fabs((double)area);
    }
    return true;
}
