// Text that grows in memory. Running out of it is remembered, so that it is checked only once.
#ifndef CLI_EXPORT_WRITER_H
#define CLI_EXPORT_WRITER_H

#include "base/run.h"

// It starts zeroed. Free the bytes, which end in a 0 that `size` does not count.
typedef struct writer {
    char *bytes;
    size_t size, room;
    bool has_failed;
} writer;

void put(writer *out, const char *format, ...) PRINTF_LIKE(2);

void put_text(writer *out, const char *text, size_t length);

// In as few digits as read back the same.
void put_number(writer *out, double number);

void put_boolean(writer *out, bool truth);

// In double quotes, with a backslash before each quote and backslash. `put_control` spells a
// control character, on which languages differ.
void put_quoted(writer *out, const char *text, void (*put_control)(writer *, unsigned char));

// As JSON and Godot spell it.
void put_string(writer *out, const char *text);

// The same for text that was put together, which it frees.
void put_composed(writer *out, writer text);

// A file's name as a relative URL, in double quotes. Only what a URL would misread is encoded, and
// the result is a string in both JSON and CSS.
void put_url(writer *out, const char *file);

#endif
