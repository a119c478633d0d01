// Errors and notes, each one line on stderr, from any thread.
//
// A function that can fail returns false or NULL, and by then has reported why. Its callers only
// pass the failure on, so a run prints one error.
#ifndef CLI_BASE_REPORT_H
#define CLI_BASE_REPORT_H

#include <stdbool.h>
#include <stdio.h>

// To MinGW's gcc, `printf` means an old dialect without %zu, and not the one that is linked in.
#ifdef __MINGW_PRINTF_FORMAT
#define PRINTF_DIALECT __MINGW_PRINTF_FORMAT
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(index) __attribute__((format(PRINTF_DIALECT, index, (index) + 1)))

// `subject` is the file or option that the line is about, or NULL.
void report_error(const char *subject, const char *format, ...) PRINTF_LIKE(2);
void report_note(const char *subject, const char *format, ...) PRINTF_LIKE(2);

// The line that ends a bake.
void report_result(const char *format, ...) PRINTF_LIKE(1);

// Leaves only errors.
void report_silence_notes(void);

// Threads can fail together. After this, only the first error is told.
void report_only_one_error(void);

// Replaces the terminal's last line, until the next message or a NULL wipes it.
void report_status(const char *text);

#define FAIL(...) (report_error(__VA_ARGS__), false)

#define TRY(success)                                                                               \
    do {                                                                                           \
        if (!(success))                                                                            \
            return false;                                                                          \
    } while (0)

#endif
