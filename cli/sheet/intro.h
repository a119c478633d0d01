// The refill with which each of a boss's life bars begins.
#ifndef CLI_SHEET_INTRO_H
#define CLI_SHEET_INTRO_H

#include "sheet/series.h"

// Gives each of the scene's layers its intro at a frame of an animation. It is 1 for all but a
// boss.
void intros_at(const series *frames, int index, double *intros);

#endif
