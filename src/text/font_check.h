// stb_truetype trusts its input, so a font file's structure is looked over first.
#ifndef RBAR_TEXT_FONT_CHECK_H
#define RBAR_TEXT_FONT_CHECK_H

#include <stdint.h>

#include "core/pool.h"

// Gives the offset of the file's first font. It catches accidents, not a file made to do harm.
bool rbar_priv_font_check(memory_pool *pool, const char *source, const uint8_t *bytes, size_t size,
                          int *start);

#endif
