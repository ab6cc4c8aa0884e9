// Which of the generator's own notations have reached the product.
#ifndef REFERENCE_COVERAGE_H
#define REFERENCE_COVERAGE_H

#include "notation.h"

void note_spellings(const Spellings *spellings);

#endif
