// Errors and notes, each one line on stderr, from any thread.
//
// A function that can fail returns false or NULL, and by then has reported why. Its callers only
// pass the failure on, so a run prints one error.
#ifndef CLI_BASE_REPORT_H
#define CLI_BASE_REPORT_H

#include <stdbool.h>

#include "core/pool.h"

// `subject` is the file or option that the line is about, or NULL.
void report_error(const char *subject, const char *format, ...) PRINTF_LIKE(2);
void report_note(const char *subject, const char *format, ...) PRINTF_LIKE(2);

// The line that ends a bake.
void report_result(const char *format, ...) PRINTF_LIKE(1);

// Leaves only errors.
void report_silence_notes(void);

// Threads can fail together. After this, only the first error is told.
void report_only_one_error(void);

// From now on, an error that says "out of memory" ends with this advice, wherever it arises.
void report_remedy_for_memory(const char *remedy);

// Replaces the terminal's last line, until the next message or a NULL wipes it.
void report_status(const char *text);

#define FAIL(...) (report_error(__VA_ARGS__), false)

#endif
