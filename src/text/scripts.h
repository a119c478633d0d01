// The scripts that a label cannot set, as it puts one glyph after another, from left to right.
#ifndef RBAR_TEXT_SCRIPTS_H
#define RBAR_TEXT_SCRIPTS_H

#include <stdint.h>

typedef enum script_need {
    NEEDS_NOTHING,
    NEEDS_RIGHT_TO_LEFT,
    NEEDS_SHAPING,
} script_need;

script_need rbar_priv_script_need(uint32_t character);

#endif
