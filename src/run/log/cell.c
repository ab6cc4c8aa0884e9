#include "run/log/cell.h"

#include <math.h>

enum { LARGEST_EXPONENT = 400 };

// digits * 10^exponent. Amounts are never rounded: 0.29 * 100 is 29.
typedef struct {
    int64_t digits;
    int exponent;
} Decimal;

// An integer as it would be printed.
static bool read_plain_integer(const Cell *cell, int64_t *integer) {
    *integer = cell_natural(cell);
    return *integer >= 0 ||
           (cell->text[0] == '-' && cell->text[1] != '0' && strlen(cell->text) == cell->length &&
            g_ascii_string_to_signed(cell->text, 10, -LATEST_TIME, -1, integer, NULL));
}

// Zeros are held back in the exponent until another digit follows, so 35.000 has two digits.
static const char *read_digits(const char *at, Decimal *decimal, int *zeros) {
    for (; at && g_ascii_isdigit(*at); at++) {
        ++*zeros;
        for (; *at != '0' && *zeros > 0; --*zeros) {
            if (decimal->digits >= INT64_MAX / 10)
                return NULL;
            decimal->digits *= 10;
        }
        decimal->digits += *at - '0';
    }
    return at;
}

static bool read_decimal(const Cell *cell, Decimal *decimal) {
    const char *start = cell->text + (cell->text[0] == '-' || cell->text[0] == '+');
    int zeros = 0;
    *decimal = (Decimal){0};
    if (!g_ascii_isdigit(start[*start == '.']))
        return false;
    const char *at = read_digits(start, decimal, &zeros);
    if (at && *at == '.') {
        const char *fraction = at + 1;
        at = read_digits(fraction, decimal, &zeros);
        decimal->exponent = at ? (int)(fraction - at) : 0;
    }
    gint64 exponent = 0;
    if (!at || (at != cell->text + cell->length &&
                (g_ascii_tolower(*at) != 'e' ||
                 !g_ascii_string_to_signed(at + 1, 10, -LARGEST_EXPONENT, LARGEST_EXPONENT,
                                           &exponent, NULL))))
        return false;
    decimal->exponent += zeros + (int)exponent;
    decimal->digits *= cell->text[0] == '-' ? -1 : 1;
    return true;
}

bool cell_number(const Cell *cell, int64_t factor, long double *number) {
    Decimal decimal;
    if (!read_decimal(cell, &decimal))
        return false;
    long double scale = powl(10, ABS(decimal.exponent));
    *number = (long double)decimal.digits * (long double)factor;
    *number = decimal.exponent < 0 ? *number / scale : *number * scale;
    return true;
}

typedef enum { NUMBER_NONE, NUMBER_WHOLE, NUMBER_FRACTION, NUMBER_TOO_LARGE } NumberKind;

static NumberKind read_integer(const Cell *cell, int64_t factor, int64_t largest,
                               int64_t *integer) {
    Decimal decimal;
    if (!read_decimal(cell, &decimal))
        return NUMBER_NONE;
    if (__builtin_mul_overflow(decimal.digits, factor, integer))
        return decimal.exponent < 0 ? NUMBER_FRACTION : NUMBER_TOO_LARGE;
    for (; decimal.exponent < 0; decimal.exponent++, *integer /= 10) {
        if (*integer % 10 != 0)
            return NUMBER_FRACTION;
    }
    for (; decimal.exponent > 0; decimal.exponent--) {
        if (__builtin_mul_overflow(*integer, 10, integer))
            return NUMBER_TOO_LARGE;
    }
    return *integer > largest || *integer < -largest ? NUMBER_TOO_LARGE : NUMBER_WHOLE;
}

// The one place where a log makes a name.
static Value name_value(Values *values, const char *text) {
    return values_intern(values, values_name(values, text), NULL, 0)->value;
}

bool cell_is_text(Row *row, uint32_t column) {
    const Cell *cell = &row->cells[column];
    return g_utf8_validate_len(cell->text, cell->length, NULL) ||
           row_refuse(row, NULL, "%s is not UTF-8 text; save the file as UTF-8",
                      row_column(row, column)->name);
}

static bool refuse_value(Row *row, const LogOperand *operand, const Sort *sort, NumberKind kind) {
    g_autoptr(Pool) scratch = pool_new();
    const Cell *cell = &row->cells[operand->column];
    const LogColumn *column = row_column(row, operand->column);
    const char *quoted = cell_quote(cell, scratch);
    const char *source = column->heading ? pool_printf(scratch, "'%s'", column->heading)
                                         : pool_printf(scratch, "%u", column->number);
    if (cell->length == 0)
        return row_refuse(row, NULL, "%s (column %s) is %s; expected a member of %s", operand->name,
                          source, cell->was_given ? "empty" : "missing or empty", sort->name);
    if (kind == NUMBER_FRACTION)
        return row_refuse(row, NULL,
                          "%s is %s, which gives no whole number; expected a %sfactor in "
                          "'columns ::', as in %s=%s*%s",
                          operand->name, quoted, operand->factor == 1 ? "" : "larger ",
                          operand->name, source, operand->factor < 100 ? "100" : "10000");
    if (kind == NUMBER_NONE && operand->factor != 1)
        return row_refuse(row, NULL, "%s is %s; expected a number, such as 1234.50", operand->name,
                          quoted);
    return row_refuse(row, NULL, "%s is %s%s, which is not a member of %s", operand->name, quoted,
                      operand->factor == 1
                          ? ""
                          : pool_printf(scratch, " times %" G_GINT64_FORMAT, operand->factor),
                      sort->name);
}

// Spreadsheets write TRUE, and a cell may name a compound object such as `room(3)`.
static Value other_spelling(const Signature *signature, const Cell *cell) {
    if (g_ascii_strcasecmp(cell->text, "true") == 0)
        return VALUE_TRUE;
    if (g_ascii_strcasecmp(cell->text, "false") == 0)
        return VALUE_FALSE;
    return strchr(cell->text, '(') ? saved_value_read(signature, cell->text) : VALUE_UNDEFINED;
}

static bool cell_value(Row *row, const LogOperand *operand, const Sort *sort, Value *value) {
    const Signature *signature = row->run->description->signature;
    Values *values = signature->reader.values;
    const Cell *cell = &row->cells[operand->column];
    int64_t integer = 0;
    if (operand->factor == 1 && read_plain_integer(cell, &integer) &&
        ABS(integer) <= values->largest_integer) {
        *value = value_of_integer(integer);
        if (sort_has(sort, *value))
            return true;
    }
    if (operand->factor == 1 && cell->length > 0) {
        if (!cell_is_text(row, operand->column))
            return false;
        *value = name_value(values, cell->text);
        if (sort_has(sort, *value))
            return true;
    }
    NumberKind kind = read_integer(cell, operand->factor, values->largest_integer, &integer);
    *value = kind == NUMBER_WHOLE   ? value_of_integer(integer)
             : operand->factor == 1 ? other_spelling(signature, cell)
                                    : VALUE_UNDEFINED;
    return sort_has(sort, *value) || refuse_value(row, operand, sort, kind);
}

void cell_reader_init(CellReader *reader, const Row *row, const LogOperand *operand,
                      const Sort *sort) {
    WideRange range = {0, -1};
    if (sort->is_open && (!sort->open_part->reserved || sort->open_part->reserved->size == 0))
        range.high = INT64_MAX;
    else if (sort->ranges && sort->ranges->len > 0)
        range = AT(sort->ranges, WideRange, 0);
    else if (!sort->positions && sort->members->len > 0)
        range = (WideRange){value_integer(sort_member(sort, 0)),
                            value_integer(sort_member(sort, sort->members->len - 1))};
    int64_t largest = row->run->description->signature->reader.values->largest_integer;
    *reader = (CellReader){&row->cells[operand->column], operand, sort, MAX(range.low, 0),
                           .high = operand->factor == 1 ? MIN(range.high, largest) : -1};
}

bool cell_read_any(CellReader *reader, Row *row, Value *value) {
    const Cell *cell = reader->cell;
    if (cell->length == 0)
        return cell_value(row, reader->operand, reader->sort, value);
    size_t slot =
        (cell->length + 3 * (size_t)cell->text[0] + (size_t)cell->text[cell->length - 1]) %
        CACHED_NAMES;
    if (reader->names[slot].length == cell->length &&
        memcmp(reader->names[slot].text, cell->text, cell->length) == 0) {
        *value = reader->names[slot].value;
        return true;
    }
    if (!cell_value(row, reader->operand, reader->sort, value))
        return false;
    if (value_is_integer(*value) || reader->sort->is_open)
        return true;
    const Symbol *symbol = value_symbol(row->run->description->signature->reader.values, *value);
    if (symbol->arity == 0 && g_str_equal(symbol->name, cell->text)) {
        reader->names[slot].text = symbol->name;
        reader->names[slot].length = cell->length;
        reader->names[slot].value = *value;
    }
    return true;
}

bool cell_time(Row *row, Instant *time, bool *on_clock) {
    const char *format = row->mapping->time_format;
    const Cell *cell = &row->cells[row->mapping->time];
    *time = (Instant){0};
    *on_clock = false;
    if (!format && read_plain_integer(cell, &time->seconds))
        return true;
    *on_clock = format || clock_starts(cell->text);
    if (format      ? clock_read_as(cell->text, format, time)
        : *on_clock ? clock_read(cell->text, time) == cell->length
                    : read_integer(cell, 1, LATEST_TIME, &time->seconds) == NUMBER_WHOLE)
        return true;
    g_autoptr(Pool) scratch = pool_new();
    const char *heading = row_column(row, row->mapping->time)->heading;
    if (cell->length == 0 && heading)
        return row_refuse(row, NULL, "this row has no time; expected one in '%s'", heading);
    if (format)
        return row_refuse(row, NULL, "the time %s is no date of the form '%s'",
                          cell_quote(cell, scratch), format);
    return row_refuse(row, NULL,
                      "the time %s is no %s; expected one such as 2024-01-31T09:30:00Z, or a "
                      "'time_format ::' in ':- log'",
                      cell_quote(cell, scratch), *on_clock ? "date" : "integer or ISO 8601 date");
}
