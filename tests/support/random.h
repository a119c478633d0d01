// Random numbers that are the same on every machine. Take at most one in the arguments of a call,
// since compilers evaluate arguments in different orders.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

#include "radialbar.h"

void seed_random(uint64_t seed);

int random_int(int low, int high); // both included
float random_float(double low, double high);
float random_magnitude(double low, double high); // each power of ten is as likely as the next
bool one_in(int count);

float random_angle(void); // often on or just beside a multiple of 45 degrees
double random_fill(void); // often a sliver away from 0, 1/2 or 1
rbar_color random_color(void);

#endif
