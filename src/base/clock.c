// For tm_gmtoff, where strptime leaves an offset.
#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)

#include "base/clock.h"
#include "base/append.h"

#include <time.h>

enum { MINUTE = 60, HOUR = 3600, DAY = 86400, TM_FIRST_YEAR = 1900, JULIAN_DAY_OF_1970 = 719163 };

// GDateTime would allocate for each row of a log, so the fields are read here and GDate has the
// calendar.
static bool set_seconds(Instant *instant, const struct tm *fields) {
    GDateDay day = (GDateDay)fields->tm_mday;
    GDateMonth month = (GDateMonth)(fields->tm_mon + 1);
    GDateYear year = (GDateYear)(fields->tm_year + TM_FIRST_YEAR);
    if (!g_date_valid_dmy(day, month, year) || fields->tm_hour > 23 || fields->tm_min > 59 ||
        fields->tm_sec > 60)
        return false;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day, month, year);
    instant->seconds = ((int64_t)g_date_get_julian(&date) - JULIAN_DAY_OF_1970) * DAY +
                       (fields->tm_hour * HOUR + fields->tm_min * MINUTE + fields->tm_sec) -
                       fields->tm_gmtoff;
    return true;
}

// Takes the byte `before`, unless that is 0, and exactly `count` digits; or else takes nothing.
static bool take_field(const char **text, char before, int count, int *field) {
    if (before && **text != before)
        return false;
    const char *at = *text + (before != '\0');
    int number = 0;
    for (; count > 0; count--, at++) {
        if (!g_ascii_isdigit(*at))
            return false;
        number = 10 * number + (*at - '0');
    }
    *text = at;
    *field = number;
    return true;
}

static const char *take_fraction(const char *text, Instant *instant) {
    for (uint32_t unit = 100000000; g_ascii_isdigit(*text); unit /= 10)
        instant->nanoseconds += unit * (uint32_t)(*text++ - '0');
    return text;
}

// NULL if the offset is out of range.
static const char *take_offset(const char *text, struct tm *fields) {
    if (*text == 'Z' || *text == 'z')
        return text + 1;
    const char *at = text + (*text == ' ');
    char sign = *at;
    int hours = 0;
    int minutes = 0;
    if (sign != '+' && sign != '-')
        return strncmp(at, "UTC", 3) == 0 ? at + 3 : text;
    if (!take_field(&at, sign, 2, &hours))
        return text;
    take_field(&at, *at == ':' ? ':' : '\0', 2, &minutes);
    fields->tm_gmtoff = (sign == '-' ? -1L : 1L) * (hours * HOUR + minutes * MINUTE);
    return hours < 24 && minutes < 60 ? at : NULL;
}

bool clock_starts(const char *text) {
    int field = 0;
    return take_field(&text, '\0', 4, &field) && take_field(&text, '-', 1, &field);
}

size_t clock_read(const char *text, Instant *instant) {
    struct tm fields = {0};
    const char *at = text;
    *instant = (Instant){0};
    if (!take_field(&at, '\0', 4, &fields.tm_year) || !take_field(&at, '-', 2, &fields.tm_mon) ||
        !take_field(&at, '-', 2, &fields.tm_mday))
        return 0;
    fields.tm_year -= TM_FIRST_YEAR;
    fields.tm_mon--;
    if ((*at == 'T' || *at == 't' || *at == ' ') && g_ascii_isdigit(at[1])) {
        at++;
        // Spreadsheets drop the zero of 08:30.
        if (!take_field(&at, '\0', at[1] == ':' ? 1 : 2, &fields.tm_hour) ||
            !take_field(&at, ':', 2, &fields.tm_min))
            return 0;
        if (take_field(&at, ':', 2, &fields.tm_sec) && (*at == '.' || *at == ',') &&
            g_ascii_isdigit(at[1]))
            at = take_fraction(at + 1, instant);
        at = take_offset(at, &fields);
    }
    return at && set_seconds(instant, &fields) ? (size_t)(at - text) : 0;
}

bool clock_read_as(const char *text, const char *format, Instant *instant) {
    struct tm fields = {.tm_mday = 1, .tm_year = 1970 - TM_FIRST_YEAR};
    const char *fraction = strstr(format, "%f");
    *instant = (Instant){0};
    if (fraction) {
        g_autofree char *before = g_strndup(format, (size_t)(fraction - format));
        text = strptime(text, before, &fields);
        if (!text || !g_ascii_isdigit(*text))
            return false;
        text = take_fraction(text, instant);
        format = fraction + 2;
    }
    text = strptime(text, format, &fields);
    // %Y would take the 24 of 1/2/24 for the year 24.
    return text && !*text && fields.tm_year + TM_FIRST_YEAR >= 1000 &&
           set_seconds(instant, &fields);
}

void time_print(GString *out, int64_t time, bool on_clock, int width) {
    struct tm fields;
    if (!on_clock || !gmtime_r(&(time_t){time}, &fields)) {
        append_integer(out, time, width, ' ');
        return;
    }
    const int parts[] = {fields.tm_mon + 1, fields.tm_mday, fields.tm_hour, fields.tm_min,
                         fields.tm_sec};
    append_integer(out, (int64_t)fields.tm_year + TM_FIRST_YEAR, 4, '0');
    FOR_INDEX (i, G_N_ELEMENTS(parts))
        append_integer(g_string_append_c(out, "--T::"[i]), parts[i], 2, '0');
    g_string_append_c(out, 'Z');
}

const char *time_text(Pool *pool, int64_t time, bool on_clock) {
    GString *text = pool_text(pool);
    time_print(text, time, on_clock, 0);
    return text->str;
}
