#include "base/report.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

static bool notes_are_silent;

// File names and values can hold line breaks, and escapes that a terminal would obey.
static void print_visibly(const char *text) {
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (iscntrl(*c))
            (void)fprintf(stderr, "\\x%02x", *c);
        else
            (void)fputc(*c, stderr);
    }
}

__attribute__((format(printf, 3, 0))) static void
print_line(const char *prefix, const char *subject, const char *format, va_list arguments) {
    char message[8192];
    (void)vsnprintf(message, sizeof message, format, arguments);
    (void)fputs(prefix, stderr);
    if (subject) {
        print_visibly(subject);
        (void)fputs(": ", stderr);
    }
    print_visibly(message);
    (void)fputc('\n', stderr);
}

void report_error(const char *subject, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line("radialbar: ", subject, format, arguments);
    va_end(arguments);
}

void report_note(const char *subject, const char *format, ...) {
    if (notes_are_silent)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_line("radialbar: note: ", subject, format, arguments);
    va_end(arguments);
}

void report_silence_notes(void) {
    notes_are_silent = true;
}
