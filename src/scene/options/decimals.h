// Numbers in decimal notation, with a point whatever locale a game has set.
#ifndef RBAR_SCENE_OPTIONS_DECIMALS_H
#define RBAR_SCENE_OPTIONS_DECIMALS_H

#include "text/words.h"

// Gives what follows the finite number at the start of the text, or NULL.
const char *rbar_priv_scan_decimal(const char *text, double *number);

// In as few digits as read back the same.
phrase rbar_priv_spell_number(double number);

// The number with the fewest digits that stands for this float.
double rbar_priv_tidy_float(float number);

#endif
