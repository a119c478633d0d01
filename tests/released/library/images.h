// Random images, made by arithmetic so that they owe nothing to the library under test.
#ifndef TESTS_RELEASED_LIBRARY_IMAGES_H
#define TESTS_RELEASED_LIBRARY_IMAGES_H

#include "radialbar.h"

// The caller frees `pixels`.
rbar_image random_source(void); // a ramp, a shape or noise, in any format
rbar_image random_background(int width, int height, rbar_format format);
rbar_image clear_image(int width, int height, rbar_format format);

size_t image_bytes(const rbar_image *image);

#endif
