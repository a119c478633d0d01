#include "sheet/layout.h"

#include <math.h>

static int smaller(int a, int b) {
    return a < b ? a : b;
}

static int divide_up(int a, int b) {
    return (a - 1) / b + 1;
}

static int64_t power_of_two_from(int64_t length) {
    int64_t power = 1;
    while (power < length)
        power *= 2;
    return power;
}

// From one frame's corner to the next one's.
static int pitch(const sheet_layout *layout, int frame_side) {
    return frame_side + 2 * layout->extrude + layout->padding;
}

// Padding lies only between the frames.
static int64_t page_side(const sheet_layout *layout, int frame_side, int count) {
    const int64_t length = (int64_t)count * pitch(layout, frame_side) - layout->padding;
    return layout->pads_to_power_of_two ? power_of_two_from(length) : length;
}

// How many frames fit along a side. A `max_size` of 0 is no limit.
static int room_for(const sheet_layout *layout, int frame_side, int max_size) {
    if (max_size == 0)
        return MAX_FRAMES;
    const int side =
        layout->pads_to_power_of_two ? (int)power_of_two_from(max_size + 1) / 2 : max_size;
    return (side + layout->padding) / pitch(layout, frame_side);
}

// As many columns as rows, unless fewer must do or more would save a page.
static int usual_columns(int frame_count, int most_columns, int most_rows) {
    const int square = smaller((int)ceil(sqrt(frame_count)), most_columns);
    const int fewest_pages = divide_up(divide_up(frame_count, most_columns), most_rows);
    const int needed = divide_up(frame_count, fewest_pages * most_rows);
    return needed > square ? needed : square;
}

static bool choose_grid(const settings *flags, sheet_layout *layout) {
    const int max_size = (int)number_of(flags, OPT_MAX_SIZE), count = layout->frame_count;
    const int most_columns = room_for(layout, layout->frame_width, max_size);
    const int most_rows = room_for(layout, layout->frame_height, max_size);
    if (most_columns == 0 || most_rows == 0)
        return FAIL(flags->of[OPT_MAX_SIZE].source, "%d is too small; one frame takes %lldx%lld",
                    max_size, (long long)page_side(layout, layout->frame_width, 1),
                    (long long)page_side(layout, layout->frame_height, 1));
    if (layout->keeps_columns)
        layout->columns = (int)number_of(flags, OPT_COLUMNS);
    else if (layout->kind == LAYOUT_GRID)
        layout->columns = usual_columns(count, most_columns, most_rows);
    else
        layout->columns = layout->kind == LAYOUT_ROW ? smaller(count, most_columns) : 1;
    if (layout->columns > most_columns)
        return FAIL(flags->of[OPT_COLUMNS].source, "%d do not fit --max-size %d; %d would",
                    layout->columns, max_size, most_columns);
    const bool has_one_row = layout->kind == LAYOUT_ROW || layout->kind == LAYOUT_FILES;
    layout->rows = has_one_row ? 1 : smaller(divide_up(count, layout->columns), most_rows);
    layout->page_count = divide_up(count, layout->columns * layout->rows);
    return true;
}

static bool check_limits(const settings *flags, const sheet_layout *layout) {
    const int64_t width = page_side(layout, layout->frame_width, layout->columns);
    const int64_t height = page_side(layout, layout->frame_height, layout->rows);
    if (width <= MAX_PAGE_SIDE && height <= MAX_PAGE_SIDE && width * height <= MAX_PAGE_PIXELS)
        return true;
    const char *remedy =
        is_given(flags, OPT_MAX_SIZE) ? "lower --max-size" : "--max-size splits it into pages";
    return FAIL(flags->of[OPT_OUTPUT].text,
                "would be %lldx%lld; the limit is %d pixels a side and 2^28 in all; %s",
                (long long)width, (long long)height, MAX_PAGE_SIDE,
                layout->columns * layout->rows > 1 ? remedy : "lower --extrude or --size");
}

bool layout_plan(const settings *flags, int frame_count, int frame_width, int frame_height,
                 sheet_layout *layout) {
    *layout = (sheet_layout){
        .kind = (layout_kind)flags->of[OPT_LAYOUT].choice,
        .frame_count = frame_count,
        .frame_width = frame_width,
        .frame_height = frame_height,
        .padding = (int)number_of(flags, OPT_PADDING),
        .extrude = (int)number_of(flags, OPT_EXTRUDE),
        .pads_to_power_of_two = flags->of[OPT_POT].is_on,
        .keeps_columns = is_given(flags, OPT_COLUMNS),
    };
    if (layout->keeps_columns && layout->kind != LAYOUT_GRID)
        return FAIL(flags->of[OPT_COLUMNS].source, "needs --layout grid");
    if (layout->padding > 0 && layout->kind == LAYOUT_FILES)
        return FAIL(flags->of[OPT_PADDING].source,
                    "cannot go with --layout files, where no frame has a neighbour");
    return choose_grid(flags, layout) && check_limits(flags, layout);
}

page_layout layout_page(const sheet_layout *layout, int page) {
    const int capacity = layout->columns * layout->rows;
    const int count = smaller(layout->frame_count - page * capacity, capacity);
    const int columns = layout->keeps_columns ? layout->columns : smaller(count, layout->columns);
    return (page_layout){
        .frame_count = count,
        .width = (int)page_side(layout, layout->frame_width, columns),
        .height = (int)page_side(layout, layout->frame_height, divide_up(count, columns)),
    };
}

int layout_page_of(const sheet_layout *layout, int frame) {
    return frame / (layout->columns * layout->rows);
}

rbar_rect layout_frame(const sheet_layout *layout, int frame) {
    const int column = frame % layout->columns, row = frame / layout->columns % layout->rows;
    return (rbar_rect){column * pitch(layout, layout->frame_width) + layout->extrude,
                       row * pitch(layout, layout->frame_height) + layout->extrude,
                       layout->frame_width, layout->frame_height};
}
