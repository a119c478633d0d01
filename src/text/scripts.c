#include "text/scripts.h"

#include <stddef.h>

#include "core/maths.h"

// The first row that holds a character counts. Arabic's presentation forms are in none, since they
// come from a program that has joined and ordered them already.
static const struct {
    uint32_t first, last;
    script_need need;
} ranges[] = {
    {0x0660, 0x066c, NEEDS_NOTHING},         // Arabic digits and their signs
    {0x06f0, 0x06f9, NEEDS_NOTHING},         // Persian digits
    {0x0966, 0x096f, NEEDS_NOTHING},         // Devanagari digits
    {0x0590, 0x08ff, NEEDS_RIGHT_TO_LEFT},   // Hebrew, Arabic, Syriac, Thaana, N'Ko
    {0x0900, 0x109f, NEEDS_SHAPING},         // Devanagari to Sinhala, Thai, Lao, Tibetan, Myanmar
    {0x1100, 0x11ff, NEEDS_SHAPING},         // Hangul, where its syllables are not composed
    {0x1780, 0x18af, NEEDS_SHAPING},         // Khmer, Mongolian
    {0x1900, 0x1aaf, NEEDS_SHAPING},         // Limbu to Tai Tham
    {0x1b00, 0x1c4f, NEEDS_SHAPING},         // Balinese to Lepcha
    {0xa800, 0xaaff, NEEDS_SHAPING},         // Syloti Nagri to Javanese, Cham and Tai Viet
    {0xabc0, 0xabff, NEEDS_SHAPING},         // Meetei Mayek
    {0xfb1d, 0xfb4f, NEEDS_RIGHT_TO_LEFT},   // Hebrew with points
    {0x10800, 0x10fff, NEEDS_RIGHT_TO_LEFT}, // Phoenician and others
    {0x11000, 0x11fff, NEEDS_SHAPING},       // Brahmi and its heirs
    {0x1e800, 0x1efff, NEEDS_RIGHT_TO_LEFT}, // Adlam and others
};

script_need rbar_priv_script_need(uint32_t character) {
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (character >= ranges[i].first && character <= ranges[i].last)
            return ranges[i].need;
    return NEEDS_NOTHING;
}
