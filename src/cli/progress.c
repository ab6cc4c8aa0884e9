// A progress bar on a terminal. Short work shows none.
#include "cli/cli.h"

#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, FIRST_DELAY = G_USEC_PER_SEC / 2, REDRAW_DELAY = G_USEC_PER_SEC / 10 };

#define ERASE_LINE "\r\033[K"

// There is one terminal, and the writers that must clear it have no context in common.
static bool is_drawn;
static gint64 next_drawing;

void progress_show(const char *activity, double fraction) {
    gint64 now = g_get_monotonic_time();
    if (next_drawing == 0)
        next_drawing = isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0
                           ? now + FIRST_DELAY
                           : G_MAXINT64;
    if (now < next_drawing)
        return;
    next_drawing = now + REDRAW_DELAY;
    fraction = CLAMP(fraction, 0, 1);
    g_autofree char *filled = g_strnfill((gsize)(fraction * BAR_WIDTH), '#');
    g_autofree char *line = g_strdup_printf(ERASE_LINE "%s [%-*s] %3d%%", activity, BAR_WIDTH,
                                            filled, (int)(fraction * 100));
    write_fully(STDERR_FILENO, line, strlen(line));
    is_drawn = true;
}

void progress_clear(void) {
    if (is_drawn)
        write_fully(STDERR_FILENO, ERASE_LINE, strlen(ERASE_LINE));
    is_drawn = false;
}
