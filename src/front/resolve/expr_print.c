// Prints expressions in the input syntax, with negations pushed inward to restore `++` and `/\`.
#include "front/resolve/expr.h"

typedef struct {
    const Signature *signature;
    const Bindings *bindings;
    GString *out;
} Printer;

static void print(const Printer *printer, const Expr *expr, bool negated, bool bracketed);

static void print_list(const Printer *printer, const Expr *expr, const char *separator,
                       bool negated, bool bracketed) {
    g_string_append(printer->out, bracketed ? "(" : "");
    FOR_INDEX (i, expr->count) {
        g_string_append(printer->out, i ? separator : "");
        print(printer, expr->arguments[i], negated, !g_str_equal(separator, ","));
    }
    g_string_append(printer->out, bracketed ? ")" : "");
}

static void print_application(const Printer *printer, const char *name, const Expr *expr) {
    g_string_append(printer->out, name);
    print_list(printer, expr, ",", false, expr->count > 0);
}

static void print_binder(const Printer *printer, const char *opening, const Expr *expr,
                         bool negated) {
    Bindings bindings = *printer->bindings;
    bindings.bound &= ~slot_of(expr->variable);
    g_string_append_printf(printer->out, "%s%s | ", opening, expr->variable->name);
    print(&(Printer){printer->signature, &bindings, printer->out}, expr->arguments[0], negated,
          false);
    g_string_append_c(printer->out, ']');
}

static void print_count(const Printer *printer, const Expr *expr) {
    const Expr *weight = expr_weight(expr);
    Bindings bindings = *printer->bindings;
    g_string_append(printer->out, weight ? "sum[" : "count[");
    for (; expr->kind == EXPR_COUNT; expr = expr->arguments[0]) {
        bindings.bound &= ~slot_of(expr->variable);
        g_string_append_printf(printer->out, "%s%s", expr->variable->name,
                               expr->arguments[0]->kind == EXPR_COUNT ? "," : " | ");
    }
    Printer inner = {printer->signature, &bindings, printer->out};
    if (weight)
        print(&inner, weight, false, false);
    if (!weight || expr->kind != EXPR_AND || expr->count > 0) {
        g_string_append(printer->out, weight ? " if " : "");
        print(&inner, expr, false, false);
    }
    g_string_append_c(printer->out, ']');
}

static void print_relation(const Printer *printer, const Expr *expr, bool negated) {
    g_assert(expr->kind == EXPR_ATOM || expr->kind == EXPR_COMPARISON);
    const Expr *value = expr->arguments[1];
    bool is_equation = expr->kind == EXPR_ATOM || expr->comparison->relation == RELATION_EQUAL;
    bool is_boolean =
        expr->kind == EXPR_ATOM && value->kind == EXPR_VALUE && value->value == VALUE_TRUE;
    bool wrapped = negated && !is_equation;
    g_string_append(printer->out, wrapped ? "-(" : negated && is_boolean ? "-" : "");
    print(printer, expr->arguments[0], false, false);
    if (is_boolean)
        return;
    g_string_append(printer->out, !is_equation ? expr->comparison->name : negated ? "\\=" : "=");
    print(printer, value, false, false);
    g_string_append(printer->out, wrapped ? ")" : "");
}

static void print_term(const Printer *printer, const Expr *expr, bool bracketed) {
    const Values *values = printer->signature->reader.values;
    if (expr->kind == EXPR_VALUE)
        value_print(values, expr->value, printer->out);
    else if (expr->kind == EXPR_VARIABLE && (printer->bindings->bound & expr->free))
        value_print(values, printer->bindings->of[expr->variable->slot], printer->out);
    else if (expr->kind == EXPR_VARIABLE)
        g_string_append(printer->out, expr->variable->name);
    else if (expr->kind == EXPR_CONSTANT)
        print_application(printer, expr->family->name, expr);
    else if (expr->kind == EXPR_INDIRECT)
        print(printer, expr->arguments[0], false, false);
    else if (expr->kind == EXPR_COUNT)
        print_count(printer, expr);
    else if (expr->kind == EXPR_ARITHMETIC && expr->count == 2 && !g_ascii_isalpha(expr->name[0]))
        print_list(printer, expr, expr->name, false, bracketed);
    else
        print_application(printer, expr->name ? expr->name : "_", expr);
}

static void print(const Printer *printer, const Expr *expr, bool negated, bool bracketed) {
    switch (expr->kind) {
    case EXPR_NOT:
        print(printer, expr->arguments[0], !negated, bracketed);
        break;
    case EXPR_ATOM:
    case EXPR_COMPARISON:
        print_relation(printer, expr, negated);
        break;
    case EXPR_EXISTS:
        print_binder(printer, negated ? "[/\\" : "[\\/", expr, negated);
        break;
    case EXPR_AND:
        if (expr->count == 0)
            g_string_append(printer->out, negated ? "false" : "true");
        else
            print_list(printer, expr, negated ? " ++ " : " & ", negated, bracketed);
        break;
    case EXPR_IFF:
        g_string_append(printer->out, negated ? "-" : "");
        print_list(printer, expr, " <-> ", false, bracketed || negated);
        break;
    case EXPR_DEFINED:
        print(printer, expr->arguments[0], false, false);
        g_string_append(printer->out, negated ? " has no value" : " has a value");
        break;
    default:
        print_term(printer, expr, bracketed);
    }
}

void expr_print(const Signature *signature, const Expr *expr, const Bindings *bindings,
                GString *out) {
    print(&(Printer){signature, bindings, out}, expr, false, false);
}
