/* A stand-in for an OpenCL library. It runs nothing: it behaves as old or odd drivers do.
 *
 * Platform 0 is OpenCL 2.0 with cl_khr_subgroups. Platform 1 is OpenCL 1.2, and appears only
 * after the first count was given. Every object is its platform's address.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char platforms[2];

static int answer(const void *data, size_t size, size_t room, void *out, size_t *answered) {
    if (out && room < size) return -30;
    if (out) memcpy(out, data, size);
    if (answered) *answered = size;
    return 0;
}
#define INFO(function) int function(char *self, unsigned name, size_t room, void *out, size_t *size)
#define TEXT(text) answer(text, strlen(text) + 1, room, out, size)
#define SELF answer(&self, sizeof self, room, out, size)
#define VERSION TEXT(self == platforms ? "OpenCL 2.0 stand-in" : "OpenCL 1.2 stand-in")

int clGetPlatformIDs(unsigned room, char **out, unsigned *count) {
    static int asked;
    *count = asked++ ? 2 : 1;
    for (unsigned index = 0; index < room && index < *count; index++) out[index] = platforms + index;
    return 0;
}

int clGetDeviceIDs(char *platform, uint64_t type, unsigned room, char **out, unsigned *count) {
    if (room) *out = platform;
    *count = 1;
    return 0;
}

INFO(clGetPlatformInfo) { return name == 0x0901 ? VERSION : TEXT("Stand-in"); }
INFO(clGetContextInfo) { return SELF; }
INFO(clGetProgramInfo) { return SELF; }
INFO(clGetKernelInfo) { return SELF; }

INFO(clGetDeviceInfo) {
    switch (name) {
    case 0x1000: return answer(&(uint64_t){4}, 8, room, out, size);
    case 0x102B: return TEXT("Stand-in \xff");
    case 0x102F: return VERSION;
    case 0x1030: return TEXT(self == platforms ? "cl_khr_subgroups" : "");
    case 0x1031: return SELF;
    }
    if (out) memset(out, 0xff, room);
    if (size) *size = SIZE_MAX;
    return -5;
}

void *clCreateContext(void *properties, unsigned count, char **devices, void *notify, void *data,
                      int *status) {
    *status = notify ? -6 : 0;
    return notify ? (void *)0xbad : *devices;
}

void *clCreateProgramWithSource(void *context, unsigned count, void *text, void *sizes, int *status) {
    *status = 0;
    return context;
}

void *clCreateKernel(void *program, const char *name, int *status) {
    *status = 0;
    return program;
}

int clReleaseContext(void *self) {
    if (self == (void *)0xbad) abort();
    return 0;
}
int clReleaseProgram(void *self) { return 0; }
int clReleaseKernel(void *self) { return 0; }

/* A real loader exports these, and calls past the end of an older driver's table. */
void clGetKernelSubGroupInfo(void) { abort(); }
void clCloneKernel(void) { abort(); }

static int sub_group_info(char *kernel, char *device, unsigned name, size_t input_size,
                          const size_t *input, size_t room, void *out, size_t *size) {
    if (device != platforms) abort();
    size_t items = 1;
    for (size_t index = 0; index < input_size / sizeof *input; index++) items *= input[index];
    size_t found = name == 0x2033 ? 4 : items / 4;
    return answer(&found, sizeof found, room, out, size);
}

void *clGetExtensionFunctionAddressForPlatform(char *platform, const char *name) {
    return strcmp(name, "clGetKernelSubGroupInfoKHR") ? NULL : sub_group_info;
}
