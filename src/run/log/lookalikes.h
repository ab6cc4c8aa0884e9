// Warns of a row that the last `skip` passes over although a cell is nearly what a `where` asks
// for, as 'Pay ' is nearly 'pay'. Such a row would otherwise go missing without a word.
#ifndef CPLUSC_RUN_LOG_LOOKALIKES_H
#define CPLUSC_RUN_LOG_LOOKALIKES_H

#include "run/log/row.h"

typedef struct Lookalikes Lookalikes;

Lookalikes *lookalikes_new(Pool *pool, const LogMapping *mapping);
// The cells must be UTF-8.
void lookalikes_check(Lookalikes *lookalikes, const Row *row);

#endif
