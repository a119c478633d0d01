// The frames of an animated PNG file.
#ifndef RBAR_IO_APNG_FRAMES_H
#define RBAR_IO_APNG_FRAMES_H

#include "io/stored_frame.h"

// Whether it is a PNG that announces an animation before its pixels. Both are safe on any input.
bool rbar_priv_is_apng(const uint8_t *bytes, size_t size);

// The picture that other viewers show is a frame only if the file makes it one.
rbar_status rbar_priv_apng_open(rbar_context *context, const uint8_t *bytes, size_t size,
                                animated_file *file);

#endif
