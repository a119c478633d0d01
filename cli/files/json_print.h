// Printing JSON for people to edit: short numbers, and a list of plain values on one line.
#ifndef CLI_OPTIONS_JSON_PRINT_H
#define CLI_OPTIONS_JSON_PRINT_H

#include <jansson.h>
#include <stdio.h>

// A failure is left in the stream's error flag.
void json_print(json_t *json, FILE *stream);

#endif
