// stb_truetype trusts its input, so a font file's structure is looked over first.
#ifndef CLI_LABEL_FONT_CHECK_H
#define CLI_LABEL_FONT_CHECK_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Gives the offset of the file's first font. It catches accidents, not a file made to do harm.
bool font_check(const char *source, const uint8_t *bytes, size_t size, int *start);

#endif
