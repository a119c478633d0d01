// Inflating a PNG's rows for stb_image.
#ifndef RBAR_IO_INFLATE_H
#define RBAR_IO_INFLATE_H

// Gives bytes to release and their count, which is about `expected`. On failure it gives NULL, and
// sets `reason` if stb has one.
char *rbar_priv_inflate(const char *stream, int stream_size, int expected, int *size,
                        const char **reason);

#endif
