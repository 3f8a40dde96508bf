/* Lets rusticl find its built-in functions in an unpacked package. Mesa has their path compiled in.
 *
 * PREFIX is the folder into which the package was unpacked.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int open64(const char *path, int flags, ...) {
    char moved[PATH_MAX];
    if (strncmp(path, "/usr/lib/", 9) == 0 && strstr(path, "-mesa3d-.spv")) {
        snprintf(moved, sizeof moved, "%s%s", PREFIX, path);
        path = moved;
    }
    va_list rest;
    va_start(rest, flags);
    int has_mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE;
    mode_t mode = has_mode ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    return openat64(AT_FDCWD, path, flags, mode);
}
