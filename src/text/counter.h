// A number that runs from one value to another as the fill grows.
#ifndef RBAR_TEXT_COUNTER_H
#define RBAR_TEXT_COUNTER_H

#include "core/pool.h"
#include "text/desc.h"

enum {
    MAX_NUMBER_LENGTH = 24
};

typedef struct counter {
    double from, to; // in units of the last decimal
    int decimals;
    bool is_scale;
} counter;

// ASCII, with a hyphen for a minus sign.
typedef struct numeral {
    char text[MAX_NUMBER_LENGTH];
} numeral;

// An error names `source` as its subject.
bool rbar_priv_counter_make(memory_pool *pool, const char *source, numbering numbers,
                            counter *result);

numeral rbar_priv_counter_read(const counter *number, double fill);

#endif
