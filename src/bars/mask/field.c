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

// The visible ones of the four texels around a point that have any weight.
static int find_taps(const order_field *field, vec2 point, field_tap taps[4]) {
    const double x = clampd(point.x - 0.5, 0, field->width - 1);
    const double y = clampd(point.y - 0.5, 0, field->height - 1);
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

float rbar_priv_field_sample(const order_field *field, vec2 uv, rbar_filter filter, int search) {
    const vec2 point = {uv.x * field->width, uv.y * field->height};
    field_tap taps[4];
    const int count = filter == RBAR_FILTER_LINEAR ? find_taps(field, point, taps) : 0;
    if (count > 0)
        return count == 1 ? taps[0].order : mix_taps(field, taps, count);
    // Rounded to 256ths first, as the textures are, so that both pick the same texel.
    const double rounding = 1.0 / 512;
    return nearest_visible(field, (int)clampd(point.x + rounding, 0, field->width - 1),
                           (int)clampd(point.y + rounding, 0, field->height - 1), search);
}
