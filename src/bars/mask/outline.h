// Mends the order of a mask's outline from its core: the texels well inside its opaque part.
#ifndef RBAR_BARS_MASK_OUTLINE_H
#define RBAR_BARS_MASK_OUTLINE_H

#include "bars/mask/field.h"

// Paint programs blend an outline's colour with a backdrop, and resizing makes it ring. Either
// would fill out of turn, as a line along the outline, so such texels take their order from further
// in. `most_alpha` is the shape's, in 8 bits. An outline that is not damaged stays as it is.
rbar_status rbar_priv_mend_outline(order_field *field, rbar_context *context,
                                   const rbar_image *shape, int most_alpha, bool *was_damaged);

#endif
