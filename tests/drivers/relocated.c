/* Lets an unpacked driver find the files whose paths in /usr it has compiled in.
 *
 * PREFIX is the folder into which its packages were unpacked.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int starts_with(const char *path, const char *start) {
    return strncmp(path, start, strlen(start)) == 0;
}

/* rusticl reads its built-in functions from there. */
int open64(const char *path, int flags, ...) {
    char moved[PATH_MAX];
    if (starts_with(path, "/usr/lib/clc/")) {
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

/* PoCL runs this program to read SPIR-V. The script starts it on its own release's C library. */
int execv(const char *path, char *const arguments[]) {
    int is_translator = starts_with(path, "/usr/bin/llvm-spirv");
    return execve(is_translator ? PREFIX "/llvm-spirv" : path, arguments, environ);
}
