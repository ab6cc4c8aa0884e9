#include "run/log/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { BLOCK = 1 << 16, GZIP_WINDOW_BITS = MAX_WBITS + 16 };

typedef struct {
    RowReader reader;
    Row *row;
    RowReader *inner;
    z_stream stream;
    bool member_has_ended; // a file may be several, joined
    char block[BLOCK];
} GzipReader;

static int64_t line(const RowReader *reader) {
    const RowReader *inner = ((const GzipReader *)reader)->inner;
    return inner->line(inner);
}

static void abandon(GzipReader *gzip, const char *cause) {
    gzip->row->line = line(&gzip->reader);
    row_abandon(gzip->row, "", "the gzip data cannot be read beyond this line: %s", cause);
}

static void feed(RowReader *reader, const char *bytes, size_t length) {
    GzipReader *gzip = (GzipReader *)reader;
    z_stream *stream = &gzip->stream;
    const Run *run = gzip->row->run;
    const Bytef *end = (const Bytef *)bytes + length;
    stream->next_in = (const Bytef *)bytes;
    for (bool is_full = false; (stream->next_in < end || is_full) && !run->stopped;) {
        if (gzip->member_has_ended)
            inflateReset(stream);
        stream->avail_in = (uInt)MIN(end - stream->next_in, BLOCK);
        stream->next_out = (Bytef *)gzip->block;
        stream->avail_out = BLOCK;
        int status = inflate(stream, Z_NO_FLUSH);
        gzip->member_has_ended = status == Z_STREAM_END;
        is_full = stream->avail_out == 0 && !gzip->member_has_ended;
        gzip->inner->feed(gzip->inner, gzip->block, BLOCK - stream->avail_out);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR && !run->stopped)
            abandon(gzip, stream->msg ? stream->msg : zError(status));
    }
}

static void end(RowReader *reader) {
    GzipReader *gzip = (GzipReader *)reader;
    if (gzip->member_has_ended)
        gzip->inner->end(gzip->inner);
    else
        abandon(gzip, "the file is cut off");
}

static void release(void *gzip) {
    inflateEnd(&((GzipReader *)gzip)->stream);
}

RowReader *gzip_reader_new(Row *row, RowReader *inner) {
    GzipReader *gzip = POOL_NEW(row->run->pool, GzipReader);
    gzip->reader = (RowReader){feed, end, line};
    gzip->row = row;
    gzip->inner = inner;
    if (inflateInit2(&gzip->stream, GZIP_WINDOW_BITS) != Z_OK)
        g_error("out of memory");
    pool_adopt(row->run->pool, gzip, release);
    return &gzip->reader;
}
