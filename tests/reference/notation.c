#include "notation.h"

const char macro_definitions[] =
    ":- macros apart(#1,#2) -> abs(#1 - #2); times(#1,#2) -> #1 * #2.\n";

static const char *const notations[OPS][MOST_SPELLINGS] = {
    [OP_VALUE] = {"#"},
    [OP_VARIABLE] = {"V"},
    [OP_MAXSTEP] = {"maxstep"},
    [OP_CONSTANT] = {"$(L)"},
    [OP_PAIR] = {"L,R"},
    [OP_DOOR] = {"door(L)"},
    [OP_WRITTEN] = {"$"},
    [OP_NEGATE] = {"(-(L))"},
    [OP_PLUS] = {"(L+R)"},
    [OP_MINUS] = {"(L-R)"},
    [OP_TIMES] = {"(L*R)", "times(L,R)"},
    [OP_MIN] = {"min(L,R)"},
    [OP_MAX] = {"max(L,R)"},
    [OP_DISTANCE] = {"abs(L-R)", "apart(L,R)"},
    [OP_GCD] = {"gcd(L,R)"},
    [OP_MOD] = {"(L mod R)"},
    [OP_REM] = {"(L rem R)"},
    [OP_QUOTIENT] = {"(L//R)"},
    [OP_DIVIDE] = {"(L/R)"},
    [OP_COUNT] = {"count[V | L]"},
    [OP_SUM] = {"sum[V | R if L]"},
    [OP_AT] = {"(L: R)"},
    [OP_TRUE] = {"true"},
    [OP_FALSE] = {"false"},
    [OP_ATOM] = {"L=R"},
    [OP_NOT_ATOM] = {"L\\=R", "L<>R"},
    [OP_EQUAL] = {"L=R"},
    [OP_UNEQUAL] = {"L\\=R", "L<>R"},
    [OP_LESS] = {"L<R"},
    [OP_AT_LEAST] = {"L>=R"},
    [OP_GREATER] = {"L>R"},
    [OP_AT_MOST] = {"L=<R"},
    [OP_SAME] = {"L == R"},
    [OP_BEFORE] = {"L @< R"},
    [OP_NOT_AFTER] = {"L @=< R"},
    [OP_AFTER] = {"L @> R"},
    [OP_NOT_BEFORE] = {"L @>= R"},
    [OP_NOT] = {"-(L)", "(not (L))"},
    [OP_AND] = {"(L & R)", "(L && R)", "(L, R)"},
    [OP_OR] = {"(L ++ R)"},
    [OP_IMPLIES] = {"(L ->> R)"},
    [OP_IFF] = {"(L <-> R)"},
    [OP_ALL] = {"[/\\V | L]"},
    [OP_SOME] = {"[\\/V | L]"},
    [OP_EX] = {"EX(L)"},
    [OP_AX] = {"AX(L)"},
    [OP_EF] = {"EF(L)"},
    [OP_AF] = {"AF(L)"},
    [OP_EG] = {"EG(L)"},
    [OP_AG] = {"AG(L)"},
    [OP_EU] = {"EU(L, R)"},
    [OP_AU] = {"AU(L, R)"},
    [OP_DIAM] = {"diam(L, R)"},
    [OP_BOX] = {"box(L, R)"},
    [OP_MU_NAME] = {"z#"},
    [OP_MU_AND] = {"(L and R)"},
    [OP_MU_OR] = {"(L or R)"},
    [OP_MU_LIST] = {"[L]"},
    [OP_MU_NOT_LIST] = {"-[L]"},
    [OP_MU_COMMA] = {"L,R"},
    [OP_NEXT] = {"X(L)"},
    [OP_FINALLY] = {"F(L)"},
    [OP_GLOBALLY] = {"G(L)"},
    [OP_YESTERDAY] = {"Y(L)"},
    [OP_ONCE] = {"O(L)"},
    [OP_HISTORICALLY] = {"H(L)"},
    [OP_UNTIL] = {"U(L, R)"},
    [OP_RELEASE] = {"R(L, R)"},
    [OP_WEAK_UNTIL] = {"W(L, R)"},
    [OP_SINCE] = {"S(L, R)"},
};

int spelling_count(Op op) {
    int count = 1;
    while (count < MOST_SPELLINGS && notations[op][count])
        count++;
    return count;
}

const char *notation_of(Op op, int spelling) {
    return notations[op][spelling];
}

const char *name_of_value(int value) {
    static const char *const names[] = {"false", "true", "none",    "blue",    "green",
                                        "hall",  "red",  "door(0)", "door(1)", "?"};
    return names[value - NO];
}

static const char *notation(const Term *term) {
    if (term->op == OP_CONSTANT && !term->left)
        return "$";
    if (term->op == OP_ATOM && term->right->op == OP_VALUE && is_boolean(term->left->family))
        return term->right->number == YES ? "L" : "-L";
    return notation_of(term->op, term->spelling);
}

void print_term(GString *out, const Term *term, Spellings *used) {
    if (!term)
        return;
    used->has[term->op][term->spelling] = true;
    for (const char *at = notation(term); *at; at++) {
        if (*at == 'L' || (*at == 'R' && at[1] != '('))
            print_term(out, *at == 'L' ? term->left : term->right, used);
        else if (*at == 'V')
            g_string_append(out, variable_name((Variable)term->number));
        else if (*at == '#' && term->number < NO)
            g_string_append_printf(out, "%d", term->number);
        else if (*at == '#')
            g_string_append(out, name_of_value(term->number));
        else if (*at == '$')
            g_string_append(out, term->family ? term->family->name : term->text);
        else
            g_string_append_c(out, *at);
    }
}
