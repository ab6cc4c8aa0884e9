// The state graph as Graphviz DOT or JSON.
#include "report/export.h"

// Escapes the backslashes, quotes and ampersands that Graphviz would interpret. A control character
// is spelt out, as it would make the SVG invalid.
static void append_attribute(GString *out, const char *name, const char *value) {
    // Graphviz's scanner cannot take 16,384 bytes without a backslash.
    enum { LONGEST_LINE = 8000 };
    g_autofree char *text = g_utf8_make_valid(value, -1);
    g_string_append_printf(out, "%s=\"", name);
    size_t line_start = out->len;
    bool is_escaped = false;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (out->len - line_start > LONGEST_LINE)
            line_start = g_string_append(out, "\\\n")->len;
        // A quoted name has its control characters as `\x1B`, and its backslashes doubled.
        bool is_code = !is_escaped && character == '\\' && at[1] == 'x';
        is_escaped = !is_escaped && character == '\\' && !is_code;
        if (is_code) {
            character = (gunichar)(16 * g_ascii_xdigit_value(at[2]) + g_ascii_xdigit_value(at[3]));
            at += 3;
        }
        if (!is_code && (character == '\n' || character == '&'))
            g_string_append(out, character == '\n' ? "\\n" : "&amp;");
        else if (g_unichar_iscntrl(character) || character == 0xFFFE || character == 0xFFFF)
            g_string_append_printf(out, "\\\\u%04x", character);
        else
            g_string_append_unichar(
                g_string_append(out, character == '\\' || character == '"' ? "\\" : ""), character);
    }
    g_string_append_c(out, '"');
}

// `entry` may be NULL.
static void append_node(GString *out, const Description *description, uint32_t number,
                        GraphNode node, const char *entry) {
    const Signature *signature = description->signature;
    g_autoptr(GString) label = g_string_new(NULL);
    FOR_INDEX (index, constant_count(signature)) {
        uint32_t atom = constant_atom(signature, index, node.positions[index]);
        if (fluent_is_shown(description, index) && description->display.listed[atom])
            atom_print(signature, atom, g_string_append(label, label->len ? "\n" : ""));
    }
    if (entry)
        g_string_append_printf(label, "\n\nentered by\n%s", entry);
    g_string_append_printf(out, "  s%u [", number);
    append_attribute(out, "label", label->str);
    g_string_append(out, node.initial ? ", peripheries=2];\n" : "];\n");
}

static const char *edge_label(Pool *pool, const Description *description, GraphEdge edge) {
    GString *label = pool_text(pool);
    // Events that differ only in hidden actions read the same.
    GHashTable *lines = pool_table(pool, g_str_hash, g_str_equal);
    // Of a self-loop's many events, one is enough.
    uint32_t listed = edge.from == edge.to && edge.has_more ? 1 : edge.events->len;
    FOR_INDEX (i, listed) {
        GString *line = pool_text(pool);
        prose_event(line, description, edge.events->pdata[i], ", ");
        if (g_hash_table_add(lines, line->str))
            g_string_append_printf(label, "%s%s", label->len ? "\n" : "", line->str);
    }
    return g_string_append(label, edge.has_more ? "\n(and more)" : "")->str;
}

// By node: the label of the edges that enter it from other nodes, if they all have the same.
static const char **common_entries(Pool *pool, const Graph *graph, const char **labels) {
    const char **entries = POOL_MANY(pool, const char *, graph->nodes->len);
    bool *differ = POOL_MANY(pool, bool, graph->nodes->len);
    FOR_INDEX (i, graph->edges->len) {
        GraphEdge edge = AT(graph->edges, GraphEdge, i);
        if (edge.from == edge.to)
            continue;
        differ[edge.to] |= entries[edge.to] && !g_str_equal(entries[edge.to], labels[i]);
        entries[edge.to] = differ[edge.to] ? NULL : labels[i];
    }
    return entries;
}

// In a nearly complete graph a layered layout is useless, and edge labels overlap.
static bool is_crowded(const Graph *graph) {
    enum { FEW_EDGES = 100 };
    return graph->edges->len > MAX(FEW_EDGES, (uint64_t)graph->nodes->len * graph->nodes->len / 2);
}

static void append_dot(GString *out, const Description *description, const Graph *graph) {
    g_autoptr(Pool) scratch = pool_new();
    const char **labels = POOL_MANY(scratch, const char *, graph->edges->len);
    FOR_INDEX (i, graph->edges->len)
        labels[i] = edge_label(scratch, description, AT(graph->edges, GraphEdge, i));
    const char **entries = is_crowded(graph) ? common_entries(scratch, graph, labels) : NULL;
    g_string_append(out,
                    "digraph transitions {\n  node [shape=box, style=rounded, fontname=Helvetica, "
                    "fontsize=11];\n  edge [fontname=Helvetica, fontsize=9];\n");
    if (entries)
        g_string_append(
            out, "  graph [layout=circo, mindist=0.3, splines=line, outputorder=edgesfirst];\n"
                 "  node [style=\"rounded,filled\", fillcolor=white];\n"
                 "  edge [color=\"#00000050\", arrowsize=0.6];\n");
    FOR_INDEX (i, graph->nodes->len)
        append_node(out, description, i, AT(graph->nodes, GraphNode, i),
                    entries ? entries[i] : NULL);
    FOR_INDEX (i, graph->edges->len) {
        GraphEdge edge = AT(graph->edges, GraphEdge, i);
        g_string_append_printf(out, "  s%u -> s%u [", edge.from, edge.to);
        append_attribute(out, entries && entries[edge.to] ? "tooltip" : "label", labels[i]);
        g_string_append(out, "];\n");
    }
    g_string_append(out, "}\n");
}

static void add_drawing(json_t *whole, const Description *description, const Graph *graph) {
    json_t *nodes = json_array();
    json_t *edges = json_array();
    FOR_VALUE (GraphNode, node, graph->nodes)
        json_array_append_new(nodes, json_pack("{sosb}", "state",
                                               json_of_state(description, node.positions),
                                               "initial", node.initial));
    FOR_VALUE (GraphEdge, edge, graph->edges) {
        json_t *events = json_array();
        FOR_EACH (const uint32_t, event, edge.events)
            json_array_append_new(events, json_of_event(description, event));
        json_array_append_new(edges,
                              json_pack("{sisisosb}", "from", (int)edge.from, "to", (int)edge.to,
                                        "events", events, "more", edge.has_more));
    }
    json_object_set_new(whole, "nodes", nodes);
    json_object_set_new(whole, "edges", edges);
}

void graph_report(GString *out, const Description *description, const Graph *graph, Format format,
                  bool only_counts) {
    if (format == FORMAT_JSON) {
        json_t *whole = graph->states ? json_pack("{soso}", "states", json_of_count(graph->states),
                                                  "transitions", json_of_count(graph->transitions))
                                      : json_object();
        if (!only_counts)
            add_drawing(whole, description, graph);
        json_append(out, whole);
        g_string_append_c(out, '\n');
    } else if (only_counts) {
        g_string_append_printf(out, "%s states, %s transitions\n", graph->states,
                               graph->transitions);
    } else {
        append_dot(out, description, graph);
    }
}
