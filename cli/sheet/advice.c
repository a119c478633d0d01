#include "sheet/advice.h"

enum {
    SAFE_TEXTURE_SIDE = 4096,
    TOO_LONG_FOR_VSTGUI = 16384,
};

bool advice_on_size(run_state *run, const sheet_layout *layout) {
    const page_layout page = layout_largest_page(layout);
    const int longest = maxi(page.width, page.height);
    switch (layout->rules.kind) {
    case LAYOUT_FILES:
        return true;
    case LAYOUT_ROW:
    case LAYOUT_COLUMN:
        return longest < TOO_LONG_FOR_VSTGUI ||
               run_note(run, NULL,
                        "the strip is %dx%d, and VSTGUI on Windows draws none of %d pixels or "
                        "more; lower --frames or --size",
                        page.width, page.height, TOO_LONG_FOR_VSTGUI);
    default:
        return longest <= SAFE_TEXTURE_SIDE || layout->rules.max_size > 0 ||
               run_note(run, NULL,
                        "the sheet is %dx%d, and some devices load no texture over %d pixels a "
                        "side; --max-size %d splits it into pages",
                        page.width, page.height, SAFE_TEXTURE_SIDE, SAFE_TEXTURE_SIDE);
    }
}

const char *advice_on_memory(const sheet_layout *layout) {
    if (layout_largest_page(layout).cell_count <= 1)
        return "lower --size or --threads";
    return layout->rules.max_size ? "lower --max-size or --threads"
                                  : "--max-size splits the sheet into pages that take less";
}
