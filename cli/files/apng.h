// Joining PNG files of one size into a looping animated PNG, as they come.
#ifndef CLI_FILES_APNG_H
#define CLI_FILES_APNG_H

#include "files/output.h"

enum {
    FASTEST_APNG_FPS = 90 // Chromium takes a delay of under 11 ms for 100
};

// Start with the first three set.
typedef struct apng_writer {
    output_file *output;
    int frame_count;
    double fps; // from 0.01 to 600
    int frames_written;
    uint32_t sequence_number;
} apng_writer;

// Takes a file from the library, which has one IDAT chunk. Indexed frames must share their palette.
// The last frame closes the output.
bool apng_add_frame(apng_writer *writer, const uint8_t *png, size_t size);

#endif
