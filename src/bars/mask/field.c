#include "bars/mask/field.h"

typedef struct {
    int x, y;
    float order;
    double weight;
} field_tap;

static float nearest_visible(const order_field *field, int x, int y, int search) {
    for (int ring = 0; ring <= search; ring++) {
        // From the middle of each side of the square toward its corners.
        for (int offset = 0; offset <= ring; offset++) {
            for (int i = 0; i < 8; i++) {
                const int far = i & 1 ? ring : -ring, near = i & 2 ? offset : -offset;
                const float order =
                    i & 4 ? field_at(field, x + near, y + far) : field_at(field, x + far, y + near);
                if (!isnan(order))
                    return order;
            }
        }
    }
    return NAN;
}

static float local_slope(const order_field *field, const field_tap *tap) {
    const int x = tap->x, y = tap->y;
    return gentler_slope(field_at(field, x - 1, y), tap->order, field_at(field, x + 1, y)) +
           gentler_slope(field_at(field, x, y - 1), tap->order, field_at(field, x, y + 1));
}

// A difference is a jump if it is far more than the slopes on either side would give.
static bool is_continuous(const order_field *field, const field_tap *a, const field_tap *b) {
    const float excess = fabsf(a->order - b->order) - 2.5F / 255;
    return excess <= 0 || excess <= 2.5F * maxf(local_slope(field, a), local_slope(field, b));
}

// From a coordinate in texels to one between their centres. The outer half of a stretched ramp's
// first and last texel would be flat, and fill with a jump, so the inner half is spread over both.
static double between_centres(double place, int size, double footprint) {
    const double inward = mind(place, size - place), first = footprint / 2;
    if (inward < 1 && first < 0.5) {
        const double spread = lerp(0.5, 1, (inward - first) / (1 - first));
        place = place < size / 2.0 ? spread : size - spread;
    }
    return clampd(place - 0.5, 0, size - 1);
}

// The visible ones of the four texels around a point that have any weight.
static int find_taps(const order_field *field, vec2 point, vec2 footprint, field_tap taps[4]) {
    const double x = between_centres(point.x, field->width, footprint.x);
    const double y = between_centres(point.y, field->height, footprint.y);
    int count = 0;
    for (int i = 0; i < 4; i++) {
        field_tap tap = {(int)x + i % 2, (int)y + i / 2, 0, 0};
        tap.weight = (1 - fabs(x - tap.x)) * (1 - fabs(y - tap.y));
        tap.order = tap.weight > 1e-9 ? field_at(field, tap.x, tap.y) : NAN;
        if (!isnan(tap.order))
            taps[count++] = tap;
    }
    return count;
}

// At a jump, the side with the most weight gives the order.
static float mix_taps(const order_field *field, const field_tap *taps, int count) {
    double best_sum = 0, best_weight = 0;
    for (int i = 0; i < count && best_weight < 0.5; i++) {
        double sum = 0, weight = 0;
        for (int j = 0; j < count; j++) {
            if (is_continuous(field, &taps[i], &taps[j])) {
                sum += taps[j].order * taps[j].weight;
                weight += taps[j].weight;
            }
        }
        if (weight > best_weight) {
            best_sum = sum;
            best_weight = weight;
        }
    }
    return (float)(best_sum / best_weight);
}

float rbar_priv_field_sample(const order_field *field, vec2 uv, vec2 footprint,
                             rbar_filter filter) {
    const vec2 point = {uv.x * field->width, uv.y * field->height};
    field_tap taps[4];
    const bool mixes = filter == RBAR_FILTER_LINEAR && !field->is_speckled;
    const int count = mixes ? find_taps(field, point, footprint, taps) : 0;
    if (count > 0)
        return count == 1 ? taps[0].order : mix_taps(field, taps, count);
    // Rounded to 256ths first, as the textures are, so that both pick the same texel.
    const double rounding = 1.0 / 512;
    const int search =
        2 + (int)mind(2 * maxd(footprint.x, footprint.y), maxi(field->width, field->height));
    return nearest_visible(field, (int)clampd(point.x + rounding, 0, field->width - 1),
                           (int)clampd(point.y + rounding, 0, field->height - 1), search);
}

// A texel that is far from both neighbours, and far from the line between them, is on no slope. One
// beside a seam or a step is near one of them.
static bool stands_alone(float before, float here, float after) {
    const float least_jump = 1.0F / 16, back = fabsf(here - before), ahead = fabsf(after - here);
    return back > least_jump && ahead > least_jump &&
           fabsf(before - 2 * here + after) > minf(back, ahead);
}

// It looks at about a thousand texels, in a slanting lattice that no tiling pattern keeps step
// with.
bool rbar_priv_field_is_speckled(const order_field *field) {
    const int lines = 32, fewest = 16; // fewer may be the folds of a tiny ramp
    const int x_step = field->width / lines | 1, y_step = field->height / lines | 1;
    int visible = 0, alone = 0;
    for (int y = 0, line = 0; y < field->height; y += y_step, line++) {
        for (int x = line % x_step; x < field->width; x += x_step) {
            const float here = field_at(field, x, y);
            visible += !isnan(here);
            alone += stands_alone(field_at(field, x - 1, y), here, field_at(field, x + 1, y)) ||
                     stands_alone(field_at(field, x, y - 1), here, field_at(field, x, y + 1));
        }
    }
    return alone >= fewest && 3 * alone > visible;
}
