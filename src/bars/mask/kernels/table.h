// Compiles every kernel, as the table that KERNEL_TABLE names.
#include "bars/mask/kernels/extract.h"
#include "bars/mask/kernels/levels.h"
#include "bars/mask/kernels/smooth.h"
#include "bars/mask/kernels/tones.h"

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
    .smooth = smooth,
    .keep_near_field = keep_near_field,
    .keep_near_mask = keep_near_mask,
};
