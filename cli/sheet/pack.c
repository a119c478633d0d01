// stb_rect_pack lays boxes along a skyline of a given width. A box is a part with its extrusion and
// its padding. Each page takes all the boxes that fit, and the last one the width that suits them.
#include "sheet/pack.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// qsort() leaves ties in an order that differs between platforms, so the boxes come sorted.
#define STBRP_SORT(boxes, count, size, compare) ((void)(compare))
#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

// The widths that are tried, in hundredths of the side of a square of the boxes' area. Many
// boxes take long to place, and pack well at any width.
enum {
    NARROWEST = 70,
    WIDEST = 150,
    WIDTH_STEP = 4,
    MANY_BOXES = 2000,
    STEP_FOR_MANY = 30,
};

typedef struct packer {
    const layout_rules *rules;
    int room;          // along each side of a page
    stbrp_node *nodes; // enough for any skyline
    stbrp_rect *spare; // as many as there are boxes
} packer;

// A box's id is its frame.
typedef struct box_list {
    stbrp_rect *boxes;
    int count;
} box_list;

typedef struct page_size {
    int64_t width, height;
} page_size;

// The tallest first, and then the widest.
static int compare_boxes(const void *first, const void *second) {
    const stbrp_rect *a = first, *b = second;
    return a->h != b->h ? b->h - a->h : a->w != b->w ? b->w - a->w : a->id - b->id;
}

// Gives false if some did not fit. Each box adds at most one node to the skyline.
static bool place(const packer *tool, box_list list, int width, int height) {
    stbrp_context skyline;
    stbrp_init_target(&skyline, width, height, tool->nodes, list.count + 1);
    stbrp_setup_allow_out_of_mem(&skyline, true);
    stbrp_setup_heuristic(&skyline, STBRP_HEURISTIC_Skyline_BL_sortHeight);
    return stbrp_pack_rects(&skyline, list.boxes, list.count);
}

static page_size size_around(const packer *tool, box_list placed) {
    int right = 0, bottom = 0;
    for (const stbrp_rect *box = placed.boxes; box < placed.boxes + placed.count; box++) {
        right = maxi(right, box->x + box->w);
        bottom = maxi(bottom, box->y + box->h);
    }
    return (page_size){layout_page_side(tool->rules, right), layout_page_side(tool->rules, bottom)};
}

// The area, and 3% more for a page twice as long as it is wide: devices limit a texture's sides.
static int64_t cost_of(page_size size) {
    return size.width * size.height + (size.width - size.height) * (size.width - size.height) / 16;
}

// Gives 0 if none of the widths that are tried holds all the boxes.
static int best_width(const packer *tool, box_list list) {
    int64_t area = 0, least_cost = INT64_MAX;
    int widest_box = 0, best = 0;
    for (const stbrp_rect *box = list.boxes; box < list.boxes + list.count; box++) {
        area += (int64_t)box->w * box->h;
        widest_box = maxi(widest_box, box->w);
    }
    if (area > (int64_t)tool->room * tool->room)
        return 0;
    const int64_t square = (int64_t)sqrt((double)area);
    const int step = list.count < MANY_BOXES ? WIDTH_STEP : STEP_FOR_MANY;
    for (int share = NARROWEST, tried = 0; share <= WIDEST; share += step) {
        const int wanted = maxi((int)(square * share / 100), widest_box);
        const int width =
            mini((int)layout_page_side(tool->rules, wanted) + tool->rules->padding, tool->room);
        if (width != tried && place(tool, list, width, tool->room) &&
            cost_of(size_around(tool, list)) < least_cost) {
            least_cost = cost_of(size_around(tool, list));
            best = width;
        }
        tried = width;
    }
    return best;
}

// Moves those that were placed to the front, and gives them. Both groups keep their order.
static box_list take_placed(const packer *tool, box_list list) {
    int placed = 0, others = 0;
    for (int i = 0; i < list.count; i++) {
        if (list.boxes[i].was_packed)
            list.boxes[placed++] = list.boxes[i];
        else
            tool->spare[others++] = list.boxes[i];
    }
    memcpy(list.boxes + placed, tool->spare, (size_t)others * sizeof *tool->spare);
    return (box_list){list.boxes, placed};
}

// Places the next page's boxes, and gives them.
static box_list fill_page(const packer *tool, box_list waiting) {
    const int width = best_width(tool, waiting);
    place(tool, waiting, width ? width : tool->room, tool->room);
    return take_placed(tool, waiting);
}

static bool add_page(const packer *tool, box_list placed, sheet_layout *layout) {
    const page_size size = size_around(tool, placed);
    const int page = layout->page_count++, inset = tool->rules->extrude;
    NEED(layout_check_page(tool->rules, size.width, size.height, placed.count));
    layout->pages[page] = (page_layout){(int)size.width, (int)size.height, placed.count};
    for (const stbrp_rect *box = placed.boxes; box < placed.boxes + placed.count; box++) {
        layout->cell_of_frame[box->id] = layout->cell_count;
        layout->cells[layout->cell_count++] = (cell){box->id, page, box->x + inset, box->y + inset};
    }
    return true;
}

static bool list_boxes(const frame_set *frames, const layout_rules *rules, box_list *list) {
    rbar_rect longest = {0};
    for (int i = 0; i < frames->frame_count; i++) {
        const rbar_rect part = frames->parts[i].rect;
        if (maxi(part.width, part.height) > maxi(longest.width, longest.height))
            longest = part;
        if (frames->parts[i].original == i)
            list->boxes[list->count++] = (stbrp_rect){.id = i,
                                                      .w = layout_pitch(rules, part.width),
                                                      .h = layout_pitch(rules, part.height)};
    }
    qsort(list->boxes, (size_t)list->count, sizeof *list->boxes, compare_boxes);
    return layout_check_part(rules, longest.width, longest.height);
}

bool pack_lay_out(run_state *run, const frame_set *frames, sheet_layout *layout) {
    // Without --max-size, all go on one page, to be refused with its size if that is too large.
    const int no_limit = 1 << 28;
    const layout_rules *rules = &layout->rules;
    const size_t most = (size_t)frames->frame_count;
    const packer tool = {rules, layout_room(rules, rules->max_size ? rules->max_size : no_limit),
                         run_allocate(run, most + 1, sizeof *tool.nodes),
                         run_allocate(run, most, sizeof *tool.spare)};
    box_list waiting = {run_allocate(run, most, sizeof *waiting.boxes), 0};
    NEED(tool.nodes && tool.spare && waiting.boxes && list_boxes(frames, rules, &waiting) &&
         layout_allocate(run, frames, waiting.count, layout));
    while (waiting.count > 0) {
        const box_list placed = fill_page(&tool, waiting);
        NEED(add_page(&tool, placed, layout));
        waiting = (box_list){waiting.boxes + placed.count, waiting.count - placed.count};
    }
    for (int i = 0; i < frames->frame_count; i++)
        layout->cell_of_frame[i] = layout->cell_of_frame[frames->parts[i].original];
    return true;
}
