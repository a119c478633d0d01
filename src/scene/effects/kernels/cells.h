// From pixels to blurred cells.
#ifndef RBAR_SCENE_EFFECTS_KERNELS_CELLS_H
#define RBAR_SCENE_EFFECTS_KERNELS_CELLS_H

#include "core/image.h"
#include "raster/simd.h"
#include "scene/effects/kernels.h"

// A cell is at most 256 rows high, so each byte's sum fits in half of a word.
typedef struct {
    pixels even, odd;
} column_sums;

INLINE column_sums sum_columns(const uint8_t *top, ptrdiff_t stride, int rows) {
    column_sums sums = {{0}, {0}};
    for (int row = 0; row < rows; row++) {
        const pixels value = load_pixels(top + row * stride);
        sums.even += value & 0x00ff00ffU;
        sums.odd += value >> 8 & 0x00ff00ffU;
    }
    return sums;
}

INLINE floats channel_sums(column_sums sums, int channel) {
    const pixels halves = BYTE_SHIFT(channel) & 8 ? sums.odd : sums.even;
    return to_floats((ints)(halves >> (BYTE_SHIFT(channel) & 16) & 0xffff));
}

// `x` counts pixels from the start of the row's first cell.
INLINE void add_to_cells(float *row, int shift, int x, floats sums) {
    if (shift == 0) {
        store(row + x, sums);
        return;
    }
    for (int lane = 0; lane < LANES; lane++)
        row[(x + lane) >> shift] += sums[lane];
}

// The sums are whole numbers below 2^24, so the order of adding them changes nothing.
static void sum_cells(const blur_plan *plan, const placed_image *source, const blur_grid *grid) {
    const int side = 1 << plan->shift, left = source->area.x - grid->cells.x * side;
    const int top = source->area.y - grid->cells.y * side;
    for (int y = 0, rows; y < source->area.height; y += rows) {
        const ptrdiff_t row = ((top + y) >> plan->shift) * grid->stride;
        const uint8_t *first = image_row(&source->image, y);
        rows = mini(side - (top + y) % side, source->area.height - y);
        for (int x = 0; x < source->area.width; x += LANES) {
            const column_sums sums =
                sum_columns(first + (ptrdiff_t)x * 4, source->image.stride, rows);
            if (in_all_lanes((sums.even | sums.odd) == 0))
                continue;
#pragma GCC unroll 4
            for (int c = 0; c < 4; c++)
                if (c >= plan->first_channel)
                    add_to_cells(grid->planes[c] + row, plan->shift, left + x,
                                 channel_sums(sums, c));
        }
    }
}

INLINE floats convolve(const blur_plan *plan, int axis, const float *middle, ptrdiff_t step) {
    floats sum = load(middle) * plan->taps[axis][0];
    for (int i = 1; i <= plan->radius; i++)
        sum += (load(middle - i * step) + load(middle + i * step)) * plan->taps[axis][i];
    return sum;
}

// From sums to blurred means. The cells within the radius of the grid's edge are left as they are.
static void filter(const blur_plan *plan, const blur_grid *grid, float *plane, float *spare) {
    const int radius = plan->radius, width = grid->cells.width;
    const ptrdiff_t first = radius * grid->stride,
                    end = (grid->cells.height - radius) * grid->stride;
    const float scale = 1 / (255 * (float)(1 << 2 * plan->shift));
    for (ptrdiff_t row = first; row < end; row += grid->stride)
        for (int x = 0; x < width; x += LANES)
            store(spare + row + x, convolve(plan, 1, plane + row + x, grid->stride) * scale);
    for (ptrdiff_t row = first; row < end; row += grid->stride)
        for (int x = radius; x < width - radius; x += LANES)
            store(plane + row + x, convolve(plan, 0, spare + row + x, 1));
}

static void take_slope(const blur_plan *plan, const blur_grid *grid, const float *from, float *to) {
    const ptrdiff_t stride = grid->stride;
    for (ptrdiff_t at = stride; at < (grid->cells.height - 1) * stride; at += LANES)
        store(to + at, (load(from + at + 1) - load(from + at - 1)) * plan->slope[0] +
                           (load(from + at + stride) - load(from + at - stride)) * plan->slope[1]);
}

#endif
