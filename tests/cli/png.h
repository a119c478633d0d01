// A strict reader of the 8-bit PNGs that the library's decoder does not take: animated or very
// long.
#ifndef TESTS_CLI_PNG_H
#define TESTS_CLI_PNG_H

#include "support/picture.h"

typedef struct png_file {
    rbar_image *frames; // they last until the next case begins
    int frame_count;
    bool loops_for_ever;
    double fps;
} png_file;

png_file read_png(const char *path);

#endif
