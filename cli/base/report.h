// Errors and notes, each one line on stderr.
//
// A function that can fail returns false or NULL, and by then has reported why. Its callers only
// pass the failure on, so a run prints one error.
#ifndef CLI_BASE_REPORT_H
#define CLI_BASE_REPORT_H

#include <stdbool.h>

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

// `subject` is the file or option that the line is about, or NULL.
void report_error(const char *subject, const char *format, ...) PRINTF_LIKE(2);
void report_note(const char *subject, const char *format, ...) PRINTF_LIKE(2);

void report_silence_notes(void);

#define FAIL(...) (report_error(__VA_ARGS__), false)

#define TRY(success)                                                                               \
    do {                                                                                           \
        if (!(success))                                                                            \
            return false;                                                                          \
    } while (0)

#endif
