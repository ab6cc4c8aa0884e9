// Replaces a file atomically. A link stays a link, and the file keeps its mode.
#ifndef CPLUSC_API_REPLACE_H
#define CPLUSC_API_REPLACE_H

// Each returns NULL, or the reason for failing, which the caller frees.
char *replace_file(const char *path, const char *text);

// Checks whether replace_file could succeed, disk space aside, and changes nothing.
char *replace_obstacle(const char *path);

#endif
