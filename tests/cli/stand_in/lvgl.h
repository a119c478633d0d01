// Stands in for LVGL 9, with just the names, values and layout that an image's descriptor needs.
#ifndef LVGL_H
#define LVGL_H

#include <stdint.h>

enum {
    LV_COLOR_FORMAT_I1 = 0x07,
    LV_COLOR_FORMAT_I2,
    LV_COLOR_FORMAT_I4,
    LV_COLOR_FORMAT_I8,
    LV_COLOR_FORMAT_A8 = 0x0e,
    LV_COLOR_FORMAT_ARGB8888 = 0x10,
    LV_COLOR_FORMAT_RGB565A8 = 0x14,
    LV_IMAGE_HEADER_MAGIC = 0x19,
};

typedef struct {
    struct {
        uint32_t magic : 8, cf : 8, flags : 16;
        uint32_t w : 16, h : 16;
        uint32_t stride : 16, reserved_2 : 16;
    } header;
    uint32_t data_size;
    const uint8_t *data;
    const void *reserved;
} lv_image_dsc_t;

#endif
