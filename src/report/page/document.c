#include "report/page/document.h"

#include "report/common.h"

// page.mk makes these from the files in web/.
extern const char page_style[], page_body[], page_script[];

void page_open(GString *out, const char *title) {
    g_string_append(out,
                    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                    "script-src 'unsafe-inline'; style-src 'unsafe-inline'\">\n<title>");
    append_markup(out, title);
    g_string_append_printf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n%s", page_style,
                           page_body);
}

void page_append_fallback(GString *out, const char *text) {
    append_markup(g_string_append(out, "<pre class=\"fallback\">"), text);
    g_string_append(out, "</pre>\n");
}

// JSON has `<` only inside strings. Without it, nothing can close the element or open a comment.
void page_append_data(GString *out, const char *name, const char *json) {
    g_string_append_printf(out, "<script type=\"application/json\" class=\"%s-data\">", name);
    for (; *json; json++) {
        if (*json == '<')
            g_string_append(out, "\\u003c");
        else
            g_string_append_c(out, *json);
    }
    g_string_append(out, "</script>\n");
}

void page_close(GString *out) {
    g_string_append_printf(out, "<script type=\"module\">\n%s</script>\n</body>\n</html>\n",
                           page_script);
}
