// Text over a bar, which may show the fill as a number.
#ifndef RBAR_TEXT_LABEL_H
#define RBAR_TEXT_LABEL_H

#include "core/pool.h"
#include "text/desc.h"

// Immutable, so threads may share it. It lasts as long as its pool.
typedef struct label label;

bool rbar_priv_label_prepare(memory_pool *pool, const label_desc *desc, const label **prepared);

// The fill is clamped to 0..1.
rbar_status rbar_priv_label_draw(rbar_context *context, const rbar_target *target,
                                 const label *prepared, double fill);

#endif
