// In: one statement. Out: a law with its abbreviations expanded, a query or property, a monitor, a
// timer, a norm, or the choice of what to show.
#ifndef CPLUSC_FRONT_STATEMENTS_H
#define CPLUSC_FRONT_STATEMENTS_H

#include "front/statements/display.h"
#include "front/statements/law.h"
#include "front/statements/log.h"
#include "front/statements/monitor.h"
#include "front/statements/norms.h"
#include "front/statements/question.h"
#include "front/statements/timer.h"

#endif
