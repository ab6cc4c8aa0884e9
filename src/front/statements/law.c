#include "front/statements/law.h"

#include "base/components.h"

Law *laws_add(GPtrArray *laws, Pool *pool, Law shape) {
    Law *law = POOL_COPY(pool, &shape);
    law->index = laws->len;
    list_add(laws, law);
    return law;
}

// Splits the families in a head: `c(d)=e` causes c, and reads d and e.
static void add_families(const Expr *head, GPtrArray *caused, GPtrArray *read) {
    if (head->kind == EXPR_ATOM) {
        Expr constant = *head->arguments[0];
        FOR_INDEX (i, constant.count)
            expr_add_families(constant.arguments[i], read);
        expr_add_families(head->arguments[1], read);
        constant.count = constant.kind == EXPR_INDIRECT;
        expr_add_families(&constant, caused);
        return;
    }
    FOR_INDEX (i, head->count)
        add_families(head->arguments[i], caused, read);
}

void law_add_head_families(const Law *law, GPtrArray *families) {
    g_autoptr(GPtrArray) read = g_ptr_array_new();
    if (law->family)
        list_add(families, law->family);
    else if (law->form == LAW_CONTRIBUTION)
        list_add(families, law->head->family);
    else if (law->head)
        add_families(law->head, families, read);
}

void law_add_body_families(const Law *law, GPtrArray *families) {
    g_autoptr(GPtrArray) caused = g_ptr_array_new();
    if (law->body)
        expr_add_families(law->body, families);
    if (law->amount)
        expr_add_families(law->amount, families);
    if (law->form == LAW_CAUSAL)
        add_families(law->head, caused, families);
}

// Adds an edge from the law's vertex to each family that `expr` reads otherwise than as mere truth.
static void add_dependencies(const Expr *expr, uint32_t vertex, GArray *edges) {
    FOR_INDEX (i, expr->count)
        add_dependencies(expr->arguments[i], vertex, edges);
    if (expr->dependence == DEPENDS_ON_TRUTH)
        return;
    Expr constant = *expr;
    constant.count = constant.kind == EXPR_INDIRECT;
    g_autoptr(GPtrArray) families = g_ptr_array_new();
    expr_add_families(&constant, families);
    FOR_EACH (const Family, family, families)
        edges_add(edges, vertex, family->index);
}

// The vertices are the families, then the laws.
void laws_find_recursion(const Signature *signature, GPtrArray *laws) {
    uint32_t family_count = signature->families->len;
    g_autoptr(Pool) scratch = pool_new();
    GArray *edges = pool_array(scratch, sizeof(Edge));
    GPtrArray *caused = pool_list(scratch);
    FOR_EACH (const Law, law, laws) {
        if (law->form != LAW_CAUSAL)
            continue;
        g_ptr_array_set_size(caused, 0);
        law_add_head_families(law, caused);
        FOR_EACH (const Family, family, caused)
            edges_add(edges, family->index, family_count + law->index);
        add_dependencies(law->head, family_count + law->index, edges);
        add_dependencies(law->body, family_count + law->index, edges);
    }
    Components components = components_find(scratch, family_count + laws->len, edges);
    bool *is_recursive = POOL_MANY(signature->reader.pool, bool, family_count);
    FOR_INDEX (i, family_count)
        is_recursive[i] = components.cyclic[i];
    FOR_EACH (Law, law, laws)
        law->recursive_families =
            components.cyclic[family_count + law->index] ? is_recursive : NULL;
}

// By family: the laws that can cause it, if it is a rigid constant or a label; else NULL.
static GPtrArray **laws_by_head(Pool *pool, const Signature *signature, const GPtrArray *laws) {
    GPtrArray **causing = POOL_MANY(pool, GPtrArray *, signature->families->len);
    GPtrArray *caused = pool_list(pool);
    FOR_EACH (const Family, family, signature->families)
        causing[family->index] =
            family->kind == KIND_RIGID || family->is_label ? pool_list(pool) : NULL;
    FOR_EACH (const Law, law, laws) {
        g_ptr_array_set_size(caused, 0);
        law_add_head_families(law, caused);
        FOR_EACH (const Family, family, caused) {
            if (causing[family->index])
                list_add(causing[family->index], law);
        }
    }
    return causing;
}

void laws_check_rigid_causes(const Signature *signature, const GPtrArray *laws) {
    g_autoptr(Pool) scratch = pool_new();
    GPtrArray **causing = laws_by_head(scratch, signature, laws);
    GPtrArray *pending = pool_list(scratch);
    bool *checked = POOL_MANY(scratch, bool, laws->len);
    FOR_EACH (const Family, family, signature->families) {
        if (family->kind == KIND_RIGID)
            g_ptr_array_extend(pending, causing[family->index], NULL, NULL);
    }
    FOR_INDEX (i, pending->len) {
        const Law *law = pending->pdata[i];
        g_autoptr(GPtrArray) read = g_ptr_array_new();
        if (!checked[law->index])
            law_add_body_families(law, read);
        checked[law->index] = true;
        FOR_EACH (const Family, family, read) {
            if (family->is_label) {
                g_ptr_array_extend(pending, causing[family->index], NULL, NULL);
                g_ptr_array_set_size(causing[family->index], 0);
            } else if (family->kind != KIND_RIGID) {
                report_error(signature->reader.diagnostics, law->span,
                             "a rigid constant never changes, so it cannot depend on the "
                             "fluent '%s'; expected it to be an sdFluent",
                             family->name);
            }
        }
    }
}
