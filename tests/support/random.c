#include "support/random.h"

#include <math.h>

static uint64_t position;

void seed_random(uint64_t seed) {
    position = seed << 32;
}

// SplitMix64, scaled to [0, 1).
static double random_unit(void) {
    uint64_t bits = position += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

int random_int(int low, int high) {
    return low + (int)(random_unit() * (high - low + 1));
}

float random_float(double low, double high) {
    return (float)(low + (high - low) * random_unit());
}

float random_magnitude(double low, double high) {
    return (float)(low * pow(high / low, random_unit()));
}

bool one_in(int count) {
    return random_int(1, count) == 1;
}

float random_angle(void) {
    if (one_in(2))
        return random_float(-360, 720);
    const float round_angle = 45 * (float)random_int(-8, 16);
    return one_in(2) ? round_angle : round_angle + random_float(-2, 2);
}

double random_fill(void) {
    if (one_in(2))
        return random_unit();
    if (one_in(3))
        return random_int(1, 7) / 8.0;
    const double sliver = random_magnitude(1e-5, 0.03);
    const double fills[] = {sliver, 0.5 - sliver, 0.5 + sliver, 1 - sliver};
    return fills[random_int(0, 3)];
}

rbar_color random_color(void) {
    return (rbar_color){random_float(0, 1), random_float(0, 1), random_float(0, 1),
                        one_in(3) ? 1 : random_float(0, 1)};
}
