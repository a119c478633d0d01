// The frames of a GIF file.
#ifndef RBAR_IO_GIF_FRAMES_H
#define RBAR_IO_GIF_FRAMES_H

#include "io/stored_frame.h"

#define GIF_SIGNATURE "GIF8"

// Walks all of its blocks, and so refuses a file that is cut off anywhere. Safe on any input.
rbar_status rbar_priv_gif_open(rbar_context *context, const uint8_t *bytes, size_t size,
                               animated_file *file);

#endif
