// Spreads a description over files that include each other, without changing what it means.
#ifndef REFERENCE_SPLIT_H
#define REFERENCE_SPLIT_H

#include "trial.h"

// Calls `examine` with the trial's spec read from such files. The main file often declares
// variables of the same names as the laws use, with other sorts.
void with_split_files(Trial *trial, void (*examine)(Trial *trial));

#endif
