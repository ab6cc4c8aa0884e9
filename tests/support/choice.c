#include "support/choice.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int run_chosen(const char *group, struct CMUnitTest *tests, size_t count) {
    const char *wanted = getenv("CASE");
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        if (!wanted || strstr(tests[i].name, wanted))
            tests[chosen++] = tests[i];
    }
    if (chosen == 0) {
        fprintf(stderr, "there is no case to run\n");
        return 2;
    }
    return _cmocka_run_group_tests(group, tests, chosen, NULL, NULL) != 0;
}
