/* From start to first result, in C. Its arguments are OpenCL's loader, a device's name and a built program. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ITEMS = 1024, DEVICE_NAME = 0x102B, READ_WRITE_COPY = 33 };
#define ALL_DEVICES 0xFFFFFFFFl

/* Each argument is given as a whole word, so no function needs its prototype. */
typedef intptr_t Word;
typedef Word (*Function)(Word, ...);
#define CL(name, first, ...) ((Function)dlsym(loader, "cl" #name))((Word)(first), __VA_ARGS__)
#define DO(name, ...) require(!(int)CL(name, __VA_ARGS__), "cl" #name)
#define CREATE(name, ...) require(CL(Create##name, __VA_ARGS__), "clCreate" #name)

static Word require(Word result, const char *what) {
    if (!result) fprintf(stderr, "%s failed\n", what), exit(1);
    return result;
}

static Word find_device(void *loader, const char *wanted) {
    Word platforms[16] = {0}, device;
    char name[256];
    DO(GetPlatformIDs, 15, platforms, NULL);
    for (Word *platform = platforms; *platform; platform++)
        if (!(int)CL(GetDeviceIDs, *platform, ALL_DEVICES, 1l, &device, NULL)) {
            DO(GetDeviceInfo, device, (Word)DEVICE_NAME, sizeof name, name, NULL);
            if (strstr(name, wanted)) return device;
        }
    return 0;
}

int main(int count, char **given) {
    static char binary[1 << 22], *binaries[] = {binary};
    static float x[ITEMS], y[ITEMS], a = 2;
    void *loader = (void *)require((Word)dlopen(given[1], RTLD_NOW), "Loading OpenCL");
    size_t nbytes = fread(binary, 1, sizeof binary, fopen(given[3], "rb")), items = ITEMS;
    Word device = require(find_device(loader, given[2]), "Finding the device");
    Word context = CREATE(Context, NULL, 1l, &device, NULL, NULL, NULL), queue = CREATE(CommandQueue, context, device, 0l, NULL);
    Word program = CREATE(ProgramWithBinary, context, 1l, &device, &nbytes, binaries, NULL, NULL);
    DO(BuildProgram, program, 0l, NULL, "", NULL, NULL);
    for (int i = 0; i < ITEMS; i++) x[i] = y[i] = 1;
    Word kernel = CREATE(Kernel, program, "saxpy", NULL), xs = CREATE(Buffer, context, (Word)READ_WRITE_COPY, sizeof x, x, NULL);
    Word ys = CREATE(Buffer, context, (Word)READ_WRITE_COPY, sizeof y, y, NULL);
    DO(SetKernelArg, kernel, 0l, sizeof xs, &xs), DO(SetKernelArg, kernel, 1l, sizeof ys, &ys), DO(SetKernelArg, kernel, 2l, sizeof a, &a);
    DO(EnqueueNDRangeKernel, queue, kernel, 1l, NULL, &items, NULL, 0l, NULL, NULL);
    DO(EnqueueReadBuffer, queue, ys, 1l, 0l, sizeof y, y, 0l, NULL, NULL);
    return y[0] != 3 || y[ITEMS - 1] != 3;
}
