// A game's own stb, whose names are all external. The static checks have no business inside it.
#ifndef __clang_analyzer__
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#endif
#include <stb_image.h>
#include <stb_image_write.h>
#include <stb_truetype.h>
