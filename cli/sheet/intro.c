#include "sheet/intro.h"

#include <math.h>

static const double INTRO_SECONDS = 0.5;
// As in the library, a fill that misses the end of a life bar by less is at that end.
static const double ROUNDING = 1e-12;

static double hit_points(const rbar_life *lives, size_t count) {
    double sum = 0;
    for (size_t life = 0; life < count; life++) {
        for (size_t phase = 0; phase < lives[life].phase_count; phase++)
            sum += lives[life].phases[phase];
    }
    return sum;
}

static size_t lives_to_come(const series *frames, const rbar_bar_desc *boss, int index) {
    const double fill = series_fill(frames, index);
    const double left = hit_points(boss->lives, boss->life_count) * (fill - boss->range_from) /
                        (boss->range_to - boss->range_from);
    double to_come = 0;
    size_t count = 0;
    for (; count + 1 < boss->life_count; count++) {
        to_come += hit_points(&boss->lives[boss->life_count - 1 - count], 1);
        if (left <= to_come * (1 + ROUNDING))
            break;
    }
    return count;
}

// The first frame begins a life bar too, unless the fill stands still.
static double intro_at(const series *frames, const rbar_bar_desc *boss, int index) {
    if (boss->life_count == 0 || frames->fill_count == 1)
        return 1;
    const double duration = INTRO_SECONDS * frames->fps;
    const size_t life = lives_to_come(frames, boss, index);
    int age = 0;
    while (age < duration && age < index && lives_to_come(frames, boss, index - age - 1) == life)
        age++;
    return fmin(age / duration, 1);
}

void intros_at(const series *frames, int index, double *intros) {
    for (size_t i = 0; i < frames->drawn->prepared.layer_count; i++)
        intros[i] = intro_at(frames, &frames->drawn->prepared.layers[i].desc, index);
}
