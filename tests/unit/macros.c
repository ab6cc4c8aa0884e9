#include "unit/units.h"

#include "front/syntax/language.h"
#include "front/syntax/macros.h"
#include "front/syntax/parse.h"

static void keep_statement(Term *statement, void *kept) {
    assert_non_null(statement);
    *(Term **)kept = statement;
}

// `->` rewrites only within the directive.
static Macros *defined(const Reader *reader, const char *definitions) {
    Macros *macros = macros_new(reader->pool);
    const char *text = pool_printf(reader->pool, ":- macros %s.", definitions);
    Source *source = source_new(reader->pool, "test", text, strlen(text));
    source->language_use =
        POOL_INIT(reader->pool, LanguageUse, .language = language_of(LANGUAGE_CCALC));
    Term *directive = NULL;
    parse_statements(reader, source, DIALECT_SPEC, keep_statement, &directive);
    g_autoptr(GPtrArray) items = term_items(directive->arguments[0]->arguments[0], ";");
    FOR_EACH (const Term, item, items)
        macros_define(macros, reader, item);
    return macros;
}

static void rewrite_subterms(void **state) {
    static const struct {
        const char *definitions, *use, *result;
    } rows[] = {
        {"two -> 1+1", "two*2", "(1+1)*2"},
        {"m -> first; m -> second", "m", "first"},
        {"a -> b; b -> c", "f(a)", "f(c)"},
        {"f(g(#1)) -> outer; g(#1) -> inner", "f(g(x))", "outer"},
        {"f(inner) -> outer; g -> inner", "f(g)", "outer"},
        {"same(#1,#1) -> yes", "f(same(x,x),same(x,y))", "f(yes,same(x,y))"},
        {"m(#1) -> one", "f(m,m(x),m(x,y))", "f(m,one,m(x,y))"},
        {"m(#1) -> big where #1>9; m(#1) -> small", "f(m(10),m(9))", "f(big,small)"},
        {"s(0) -> z; s(#1) -> n(s(#2)) where #2 is #1-1", "s(2)", "n(n(z))"},
    };
    (void)state;
    FOR_INDEX (i, G_N_ELEMENTS(rows)) {
        g_autoptr(Pool) pool = pool_new();
        Reader reader = quiet_reader(pool);
        const Term *result = macros_expand(defined(&reader, rows[i].definitions), &reader,
                                           parsed(&reader, rows[i].use));
        if (!result || !term_equal(result, parsed(&reader, rows[i].result)))
            fail_msg("with %s, %s is not %s", rows[i].definitions, rows[i].use, rows[i].result);
    }
}

static void a_result_remembers_its_use(void **state) {
    (void)state;
    g_autoptr(Pool) pool = pool_new();
    Reader reader = quiet_reader(pool);
    const Term *result =
        macros_expand(defined(&reader, "a(#1) -> b; b -> c"), &reader, parsed(&reader, "f(a(1))"));
    Span span = result->arguments[0]->span;
    g_autofree char *typed = span_text(span_as_typed(span));
    assert_string_equal(span.expansion->macro, "b");
    assert_string_equal(typed, "a(1)");
}

static void an_endless_expansion_is_one_error(void **state) {
    static const char *const endless[] = {"m -> m", "m -> f(m,m)", "m -> n; n -> m"};
    (void)state;
    FOR_INDEX (i, G_N_ELEMENTS(endless)) {
        g_autoptr(Pool) pool = pool_new();
        Reader reader = quiet_reader(pool);
        assert_null(macros_expand(defined(&reader, endless[i]), &reader, parsed(&reader, "m")));
        assert_int_equal(reader.diagnostics->errors, 1);
    }
}

int test_macros(void) {
    const struct CMUnitTest macros[] = {cmocka_unit_test(rewrite_subterms),
                                        cmocka_unit_test(a_result_remembers_its_use),
                                        cmocka_unit_test(an_endless_expansion_is_one_error)};
    return cmocka_run_group_tests(macros, NULL, NULL);
}
