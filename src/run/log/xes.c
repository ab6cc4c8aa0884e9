// XES (IEEE 1849), by expat. A row is an event: its own attributes, and as `case:KEY` those of its
// trace. Attributes of attributes, and the log's globals, are not read.
#include "run/log/row.h"

#include <expat.h>

#define TRACE_PREFIX "case:"

enum { LARGEST_PIECE = 1 << 16 };

typedef struct {
    RowReader reader;
    Row *row;
    XML_Parser parser;
    Cell *trace_cells;                 // by column
    uint32_t depth;                    // of open elements
    uint32_t trace_depth, event_depth; // 0 outside one
    bool trace_has_events;
    size_t bytes_without_tag;
} XesReader;

static int64_t line(const RowReader *reader) {
    return (int64_t)XML_GetCurrentLineNumber(((const XesReader *)reader)->parser);
}

static bool is_element(const char *name, const char *wanted) {
    const char *colon = strchr(name, ':');
    return g_str_equal(colon ? colon + 1 : name, wanted);
}

static const char *xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (g_str_equal(attributes[0], name))
            return attributes[1];
    }
    return NULL;
}

static Row *row_at_parser(XesReader *xes) {
    xes->row->line = line(&xes->reader);
    return xes->row;
}

static void take_attribute(XesReader *xes, const char **attributes, bool of_trace) {
    Row *row = xes->row;
    const char *key = xml_attribute(attributes, "key");
    for (uint32_t i = 0; key && i < row->mapping->columns->len; i++) {
        const char *heading = row_column(row, i)->heading;
        if (of_trace ? !g_str_has_prefix(heading, TRACE_PREFIX) ||
                           !g_str_equal(heading + strlen(TRACE_PREFIX), key)
                     : !g_str_equal(heading, key))
            continue;
        const char *value = xml_attribute(attributes, "value");
        if (of_trace && xes->trace_has_events)
            row_abandon(row_at_parser(xes), "",
                        "expected the trace's attribute '%s' before its events", key);
        else if (value)
            cell_set(of_trace ? &xes->trace_cells[i] : &row->cells[i], value, strlen(value));
    }
}

static void open_event(XesReader *xes) {
    Row *row = row_at_parser(xes);
    row->run->rows++;
    xes->event_depth = xes->depth;
    xes->trace_has_events = true;
    row_clear(row);
    FOR_INDEX (i, row->mapping->columns->len) {
        const Cell *cell = &xes->trace_cells[i];
        if (xes->trace_depth && cell->was_given)
            cell_set(&row->cells[i], cell->text, cell->length);
    }
}

static void open_trace(XesReader *xes) {
    xes->trace_depth = xes->depth;
    xes->trace_has_events = false;
    FOR_INDEX (i, xes->row->mapping->columns->len)
        xes->trace_cells[i].was_given = false;
}

static void open_element(void *context, const char *name, const char **attributes) {
    XesReader *xes = context;
    const Run *run = xes->row->run;
    uint32_t parent = xes->depth++;
    xes->bytes_without_tag = 0;
    if (run->stopped)
        XML_StopParser(xes->parser, XML_FALSE);
    else if (xes->depth > run->limits->of[LIMIT_NESTING])
        row_allows(row_at_parser(xes), LIMIT_NESTING, xes->depth, "this is nested too deeply");
    else if (parent == 0 && !is_element(name, "log"))
        row_abandon(row_at_parser(xes), "", "this is not XES; expected <log>, found <%s>", name);
    else if (parent > 0 && parent == xes->event_depth && !is_element(name, "event"))
        take_attribute(xes, attributes, false);
    else if (is_element(name, "event") && parent == MAX(xes->trace_depth, 1))
        open_event(xes);
    else if (is_element(name, "event"))
        row_abandon(row_at_parser(xes), "", "expected <event> only in a <trace> or the <log>");
    else if (parent == 1 && is_element(name, "trace"))
        open_trace(xes);
    else if (parent > 0 && parent == xes->trace_depth)
        take_attribute(xes, attributes, true);
}

static void close_element(void *context, G_GNUC_UNUSED const char *name) {
    XesReader *xes = context;
    if (xes->depth == xes->event_depth && !xes->row->run->stopped)
        xes->row->take(xes->row);
    xes->event_depth = xes->depth == xes->event_depth ? 0 : xes->event_depth;
    xes->trace_depth = xes->depth == xes->trace_depth ? 0 : xes->trace_depth;
    xes->depth--;
}

// XES has none, and its entities could make a small file very large.
static void refuse_document_type(void *context, G_GNUC_UNUSED const char *name,
                                 G_GNUC_UNUSED const char *system,
                                 G_GNUC_UNUSED const char *public_name,
                                 G_GNUC_UNUSED int has_subset) {
    XesReader *xes = context;
    row_abandon(row_at_parser(xes), "", "expected XES without a <!DOCTYPE>");
    XML_StopParser(xes->parser, XML_FALSE);
}

static void parse(XesReader *xes, const char *bytes, int length, bool is_last) {
    xes->bytes_without_tag += (size_t)length;
    enum XML_Status status = XML_Parse(xes->parser, bytes, length, is_last);
    if (xes->row->run->stopped)
        return;
    if (status != XML_STATUS_OK)
        row_abandon(row_at_parser(xes), "", "this is not well-formed XML: %s, at column %lu%s",
                    XML_ErrorString(XML_GetErrorCode(xes->parser)),
                    XML_GetCurrentColumnNumber(xes->parser) + 1,
                    is_last ? "; is the file cut off?" : "");
    else if (xes->bytes_without_tag > (size_t)xes->row->run->limits->of[LIMIT_FILE])
        row_allows(row_at_parser(xes), LIMIT_FILE, xes->bytes_without_tag, "this tag is too long");
}

static void feed(RowReader *reader, const char *bytes, size_t length) {
    XesReader *xes = (XesReader *)reader;
    for (size_t done = 0; done < length && !xes->row->run->stopped; done += LARGEST_PIECE)
        parse(xes, bytes + done, (int)MIN(length - done, LARGEST_PIECE), false);
}

static void end(RowReader *reader) {
    parse((XesReader *)reader, "", 0, true);
}

RowReader *xes_reader_new(Row *row) {
    Pool *pool = row->run->pool;
    XesReader *xes = POOL_INIT(
        pool, XesReader, .reader = {feed, end, line}, .row = row,
        .parser = pool_adopt(pool, XML_ParserCreate(NULL), (GDestroyNotify)XML_ParserFree),
        .trace_cells = POOL_MANY(pool, Cell, row->mapping->columns->len));
    if (!xes->parser)
        g_error("out of memory");
    XML_SetUserData(xes->parser, xes);
    XML_SetElementHandler(xes->parser, open_element, close_element);
    XML_SetStartDoctypeDeclHandler(xes->parser, refuse_document_type);
    return &xes->reader;
}
