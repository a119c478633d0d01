// Terminals without 24-bit colour.
#ifndef CLI_PREVIEW_TERMINAL_COLORS_H
#define CLI_PREVIEW_TERMINAL_COLORS_H

#include <stdbool.h>

// Of standard output. A file or a pipe has all colours.
bool terminal_has_only_256_colors(void);

// Of xterm's 256 colours, the nearest to 0xRRGGBB. It is never among the first 16, which themes
// change.
int terminal_nearest_index(int color);

#endif
