// What a name is, as Markdown. For a constant: its kind, its domain, and the laws that cause it.
#include "lsp/features.h"

enum { MOST_DECLARATIONS = 5, MOST_MEMBERS = 12, MOST_LAWS = 20 };

static void append_members(GString *out, const Signature *signature, const Sort *sort) {
    g_autoptr(GString) members = g_string_new(NULL);
    uint32_t declared = sort_size(sort) - sort->stand_ins;
    FOR_INDEX (i, MIN(declared, MOST_MEMBERS))
        value_print(signature->reader.values, sort_member(sort, i),
                    g_string_append(members, i ? ", " : ""));
    if (declared > 0)
        g_string_append_printf(out, ": `%s`", members->str);
    if (declared > MOST_MEMBERS)
        g_string_append_printf(out, " and %u more", declared - MOST_MEMBERS);
    if (sort->is_open || sort->stand_ins)
        g_string_append(out,
                        declared > 0 ? ", and any that a run names" : ": any that a run names");
}

// What the kind alone causes.
static const char *implied_cause(const Family *family) {
    static const char *const causes[KIND_COUNT] = {
        [KIND_INERTIAL_FLUENT] = "It keeps its value unless another is caused.",
        [KIND_ADDITIVE_FLUENT] = "It keeps its value, plus all contributions.",
        [KIND_EXOGENOUS_ACTION] = "It needs no cause.",
        [KIND_ATTRIBUTE] = "It has any value when its action occurs.",
        [KIND_AB_ACTION] = "It is false unless it is caused.",
        [KIND_ADDITIVE_ACTION] = "It is the sum of all contributions."};
    return family->is_knowledge       ? "It is false unless a .kb file derives it."
           : family->false_by_default ? causes[KIND_AB_ACTION]
                                      : causes[family->kind];
}

// The statements, as an array of Span.
static GArray *laws_causing(Pool *pool, const Description *description, const Family *family) {
    GArray *spans = pool_array(pool, sizeof(Span));
    GPtrArray *heads = pool_list(pool);
    Span last = NO_SPAN;
    FOR_EACH (const Law, law, description->laws) {
        Span span = span_as_typed(law->span);
        g_ptr_array_set_size(heads, 0);
        law_add_head_families(law, heads);
        if (law->form == LAW_DECLARED || law->form == LAW_KNOWLEDGE || !span.source ||
            !g_ptr_array_find(heads, family, NULL) ||
            (span.source == last.source && span.start == last.start))
            continue;
        g_array_append_val(spans, span);
        last = span;
    }
    return spans;
}

static void append_laws(GString *out, const GArray *spans) {
    g_string_append(out, "\n\nCaused by:\n```cplus\n");
    FOR_INDEX (i, MIN(spans->len, MOST_LAWS)) {
        Span span = AT(spans, Span, i);
        g_autofree char *file = g_path_get_basename(span.source->name);
        g_autofree char *text = span_quote(span);
        g_string_append_printf(out, "%s.  %% %s:%" G_GUINT64_FORMAT "\n", text, file,
                               span_position(span).line);
    }
    if (spans->len > MOST_LAWS)
        g_string_append_printf(out, "%% and %u more\n", spans->len - MOST_LAWS);
    g_string_append(out, "```");
}

static void describe_constant(GString *out, const Inquiry *inquiry, const Family *family) {
    const Analysis *analysis = inquiry->analysis;
    g_string_append_printf(out, "\n\nKind: `%s`\n\nDomain `%s`", kind_name(family->kind),
                           family->domain->name);
    append_members(out, analysis->description->signature, family->domain);
    const GArray *laws = laws_causing(inquiry->pool, analysis->description, family);
    if (implied_cause(family))
        g_string_append_printf(out, "\n\n%s", implied_cause(family));
    if (laws->len > 0)
        append_laws(out, laws);
    if (analysis->diagnostics.errors > 0)
        g_string_append(out, "\n\nLaws with errors are left out.");
    else if (laws->len == 0 && !implied_cause(family))
        g_string_append(out, "\n\nNo law causes it.");
}

static void describe(GString *out, const Inquiry *inquiry, const Mention *declaration) {
    const Signature *signature = inquiry->analysis->description->signature;
    const Name *name = signature_find(signature, declaration->name, declaration->arity);
    const VariableDeclaration *variable =
        declaration->kind == MENTION_VARIABLE
            ? signature_variable(signature, declaration->name, declaration->span.source)
            : NULL;
    const Sort *sort = variable ? variable->sort
                       : declaration->kind == MENTION_SORT
                           ? signature_sort(signature, declaration->name)
                           : NULL;
    if (declaration->kind == MENTION_CONSTANT && name && name->family)
        describe_constant(out, inquiry, name->family);
    else if (sort && sort->steps == STEPS_NONE && (sort->size > 0 || sort->is_open))
        append_members(g_string_append(out, variable ? "\n\nValues" : "\n\nObjects"), signature,
                       sort);
}

json_t *lsp_hover(Inquiry *inquiry) {
    static const char *const directives[] = {
        [MENTION_MACRO] = ":- macros ",       [MENTION_SORT] = ":- sorts ",
        [MENTION_VARIABLE] = ":- variables ", [MENTION_EQUATION] = "",
        [MENTION_CONSTANT] = ":- constants ", [MENTION_OBJECT] = ":- objects "};
    const Entity *entity = inquiry_entity(inquiry);
    if (!entity)
        return NULL;
    GString *out = g_string_append(pool_text(inquiry->pool), "```cplus\n");
    FOR_INDEX (i, MIN(entity->declarations->len, MOST_DECLARATIONS)) {
        const Mention *declaration = entity->declarations->pdata[i];
        g_autofree char *text = declaration_text(declaration);
        bool is_directive = declaration->type.source || declaration->kind == MENTION_SORT;
        g_autofree char *line =
            g_strdup_printf("%s%s%s\n", is_directive ? directives[declaration->kind] : "", text,
                            is_directive ? "." : "");
        if (!strstr(out->str, line))
            g_string_append(out, line);
    }
    g_string_append(out, "```");
    if (inquiry->analysis->description)
        describe(out, inquiry, entity->first);
    return json_pack("{s{ss so} so}", "contents", "kind", "markdown", "value",
                     json_of_text(out->str), "range", range_of(inquiry->mention->span));
}
