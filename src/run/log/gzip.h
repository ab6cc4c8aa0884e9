// Decompresses gzip, by zlib, for another reader.
#ifndef CPLUSC_RUN_LOG_GZIP_H
#define CPLUSC_RUN_LOG_GZIP_H

#include "run/log/row.h"

// No text starts with this.
#define GZIP_FIRST_BYTE '\x1F'

RowReader *gzip_reader_new(Row *row, RowReader *inner);

#endif
