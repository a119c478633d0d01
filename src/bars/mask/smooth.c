#include <stdlib.h>
#include <string.h>

#include "bars/mask/field.h"
#include "core/context.h"

enum {
    SMALLEST_RADIUS = 4, // enough to level dither
    LARGEST_RADIUS = 128,
    // Columns are copied out this many at a time, so that each cache line is fetched once.
    LINES_AT_ONCE = 16,
};

// Moves each value toward the mean around it, or away for a negative `amount`. The window narrows
// evenly toward the ends, so a straight ramp stays as it is.
static void blur(float *values, int count, int radius, double amount, double *sums) {
    sums[0] = 0;
    for (int i = 0; i < count; i++)
        sums[i + 1] = sums[i] + values[i];
    for (int i = 0; i < count; i++) {
        const int reach = mini(radius, mini(i, count - 1 - i));
        const double mean = (sums[i + reach + 1] - sums[i - reach]) / (2 * reach + 1);
        values[i] = (float)lerp(values[i], mean, amount);
    }
}

// Blurs each stretch that has no jump, by about the length of its stairs.
static void smooth_line(float *values, int count, float step, double *sums) {
    for (int from = 0, to; from < count; from = to) {
        float low = values[from], high = low;
        for (to = from + 1; to < count && fabsf(values[to] - values[to - 1]) < 2.5F * step; to++) {
            low = minf(low, values[to]);
            high = maxf(high, values[to]);
        }
        if (!(high > low))
            continue;
        const float stair = (float)(to - from) * step / (high - low);
        const int radius = (int)clampf(stair, SMALLEST_RADIUS, LARGEST_RADIUS);
        blur(values + from, to - from, radius, 1, sums);
        blur(values + from, to - from, radius, 1, sums);
        // Each blur shifts a curved ramp toward the inside of its bend, and this takes both back.
        blur(values + from, to - from, radius, -2, sums);
    }
}

static void smooth_columns(const order_field *field, const float *source, float *lines,
                           double *sums) {
    const ptrdiff_t width = field->width, height = field->height;
    for (ptrdiff_t left = 0; left < width; left += LINES_AT_ONCE) {
        const ptrdiff_t count = (ptrdiff_t)min64(LINES_AT_ONCE, width - left);
        for (ptrdiff_t y = 0; y < height; y++)
            for (ptrdiff_t i = 0; i < count; i++)
                lines[i * height + y] = source[y * width + left + i];
        for (ptrdiff_t i = 0; i < count; i++)
            smooth_line(lines + i * height, field->height, field->step, sums);
        for (ptrdiff_t y = 0; y < height; y++) {
            for (ptrdiff_t i = 0; i < count; i++) {
                float *texel = &field->order[y * width + left + i];
                *texel = clampf(lines[i * height + y], *texel - field->step, *texel + field->step);
            }
        }
    }
}

rbar_status rbar_priv_field_smooth(order_field *field, rbar_context *context) {
    const size_t size = (size_t)field->width * (size_t)field->height * sizeof(float);
    float *rows = malloc(size);
    float *lines = malloc((size_t)field->height * LINES_AT_ONCE * sizeof *lines);
    double *sums = calloc((size_t)maxi(field->width, field->height) + 1, sizeof *sums);
    const bool allocated = rows && lines && sums;
    if (allocated) {
        memcpy(rows, field->order, size);
        for (int y = 0; y < field->height; y++)
            smooth_line(rows + (ptrdiff_t)y * field->width, field->width, field->step, sums);
        smooth_columns(field, rows, lines, sums);
    }
    free(rows);
    free(lines);
    free(sums);
    return allocated ? RBAR_OK : OUT_OF_MEMORY(context);
}
