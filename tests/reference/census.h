// Records which members of the front end's own enumerations occur in the specs that were loaded.
#ifndef REFERENCE_CENSUS_H
#define REFERENCE_CENSUS_H

#include <cplusc.h>
#include <glib.h>

void census_add(const cplusc_spec *spec);

// Appends the names of the members that have not occurred.
void census_list_missing(GString *out);

#endif
