// The table of the kernels that read a mask, and the one that inflates a dome.
#ifndef RBAR_BARS_MASK_KERNELS_TABLE_H
#define RBAR_BARS_MASK_KERNELS_TABLE_H

#include "bars/mask/kernels/read.h"

// A cell that has no weight keeps its square of 0, so whole vectors may pass the end.
static void relax(board_half cells, const double *left, int count, int half_width, double haste) {
    for (int i = 0; i < count; i += HALF_LANES) {
        const doubles around = dload(left + i) + dload(left + i + 1) +
                               dload(left + i - half_width) + dload(left + i + 1 + half_width);
        dstore(cells.squares + i, dlerp(dload(cells.squares + i),
                                        (around + 4) * dload(cells.weights + i), dsplat(haste)));
    }
}

const mask_kernels KERNEL_TABLE = {
    .survey = survey,
    .is_bled = is_bled,
    .spreads_beyond = spreads_beyond,
    .weigh_levels = weigh_levels,
    .weigh_off_level = weigh_off_level,
    .commonest_inside = commonest_inside,
    .count_specks = count_specks,
    .count_tones = count_tones,
    .count_gentle = count_gentle,
    .extract_shape = extract_shape,
    .extract_order = extract_order,
    .find_core = find_core,
    .keep_near_field = keep_near_field,
    .keep_near_mask = keep_near_mask,
    .relax = relax,
};

#endif
