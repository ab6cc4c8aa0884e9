#include "report/graph.h"

#include "report/json.h"
#include "report/prose.h"

// Graphviz reads backslashes, quotes and entities in a label; a line break becomes a centred line.
static void append_label(GString *out, GString *text) {
    static const char *const escapes[][2] = {
        {"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}, {"\n", "\\n"}};
    FOR_INDEX (i, G_N_ELEMENTS(escapes))
        g_string_replace(text, escapes[i][0], escapes[i][1], 0);
    g_string_append_printf(out, "label=\"%s\"", text->str);
}

static void append_node(GString *out, const Description *description, uint32_t number,
                        GraphNode node) {
    const Signature *signature = description->signature;
    g_autoptr(GString) label = g_string_new(NULL);
    FOR_INDEX (index, constant_count(signature)) {
        uint32_t atom = constant_at(signature, index)->first_atom + node.positions[index];
        if (fluent_is_shown(description, index) && description->display.listed[atom])
            atom_print(signature, atom, g_string_append(label, label->len ? "\n" : ""));
    }
    g_string_append_printf(out, "  s%u [", number);
    append_label(out, label);
    g_string_append(out, node.initial ? ", peripheries=2];\n" : "];\n");
}

static void append_dot(GString *out, const Description *description, const Graph *graph) {
    g_string_append(out,
                    "digraph transitions {\n  node [shape=box, style=rounded, fontname=Helvetica, "
                    "fontsize=11];\n  edge [fontname=Helvetica, fontsize=9];\n");
    FOR_INDEX (i, graph->nodes->len)
        append_node(out, description, i, AT(graph->nodes, GraphNode, i));
    FOR_INDEX (i, graph->edges->len) {
        GraphEdge edge = AT(graph->edges, GraphEdge, i);
        g_autoptr(GString) label = g_string_new(NULL);
        FOR_EACH (const uint32_t, event, edge.events)
            prose_event(g_string_append(label, label->len ? "\n" : ""), description, event, ", ");
        g_string_append(label, edge.has_more ? "\n(and more)" : "");
        g_string_append_printf(out, "  s%u -> s%u [", edge.from, edge.to);
        append_label(out, label);
        g_string_append(out, "];\n");
    }
    g_string_append(out, "}\n");
}

static void add_drawing(json_t *whole, const Description *description, const Graph *graph) {
    json_t *nodes = json_array();
    json_t *edges = json_array();
    FOR_INDEX (i, graph->nodes->len) {
        GraphNode node = AT(graph->nodes, GraphNode, i);
        json_array_append_new(nodes, json_pack("{sosb}", "state",
                                               json_of_state(description, node.positions),
                                               "initial", node.initial));
    }
    FOR_INDEX (i, graph->edges->len) {
        GraphEdge edge = AT(graph->edges, GraphEdge, i);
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
        json_t *whole = json_pack("{soso}", "states", json_of_count(graph->states), "transitions",
                                  json_of_count(graph->transitions));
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
