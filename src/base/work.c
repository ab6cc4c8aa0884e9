// Charges work, and yields to the portfolio or stops when the allowance is used up.
#include "base/work.h"

#include "base/cancel.h"

bool work_spend(Work *work, uint64_t units) {
    work->done += units;
    work->spent += units * (1 + (work->spent >= work->grace ? work->surcharge : 0));
    work->stopped |= cancel_search();
    if (work->spent <= work->allowance || work->stopped)
        return !work->stopped;
    if (work->yield)
        work->yield(work);
    else
        work->stopped = true;
    return !work->stopped;
}
