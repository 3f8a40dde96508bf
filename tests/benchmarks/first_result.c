/* From start to first result, in C. Its arguments are OpenCL's loader, a device's name and a built program. */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { ITEMS = 1024, ALL_DEVICES = 0x7FFFFFFF, DEVICE_NAME = 0x102B, READ_WRITE_COPY = 33 };

/* Each argument is given as a whole word, so no function needs its prototype. */
typedef intptr_t Word;
typedef Word (*Function)(Word, ...);
#define CL(name, first, ...) ((Function)dlsym(loader, "cl" #name))((Word)(first), __VA_ARGS__)

int main(int count, char **given) {
    static char binary[1 << 22], *binaries[] = {binary}, name[256];
    static float x[ITEMS], y[ITEMS], a = 2;
    void *loader = dlopen(given[1], RTLD_NOW);
    size_t nbytes = fread(binary, 1, sizeof binary, fopen(given[3], "rb")), items = ITEMS;
    Word platforms[8] = {0}, device = 0;
    CL(GetPlatformIDs, 8, platforms, NULL);
    for (Word *platform = platforms; *platform && !strstr(name, given[2]); platform++) {
        CL(GetDeviceIDs, *platform, (Word)ALL_DEVICES, 1l, &device, NULL);
        CL(GetDeviceInfo, device, (Word)DEVICE_NAME, sizeof name, name, NULL);
    }
    Word context = CL(CreateContext, NULL, 1l, &device, NULL, NULL, NULL), queue = CL(CreateCommandQueue, context, device, 0l, NULL);
    Word program = CL(CreateProgramWithBinary, context, 1l, &device, &nbytes, binaries, NULL, NULL);
    CL(BuildProgram, program, 0l, NULL, "", NULL, NULL);
    for (int i = 0; i < ITEMS; i++) x[i] = y[i] = 1;
    Word kernel = CL(CreateKernel, program, "saxpy", NULL), xs = CL(CreateBuffer, context, (Word)READ_WRITE_COPY, sizeof x, x, NULL);
    Word ys = CL(CreateBuffer, context, (Word)READ_WRITE_COPY, sizeof y, y, NULL);
    CL(SetKernelArg, kernel, 0l, sizeof xs, &xs), CL(SetKernelArg, kernel, 1l, sizeof ys, &ys), CL(SetKernelArg, kernel, 2l, sizeof a, &a);
    CL(EnqueueNDRangeKernel, queue, kernel, 1l, NULL, &items, NULL, 0l, NULL, NULL);
    CL(EnqueueReadBuffer, queue, ys, 1l, 0l, sizeof y, y, 0l, NULL, NULL);
    /* NVIDIA's driver may crash in an orderly exit that leaves its objects open. */
    _exit(y[0] != 3 || y[ITEMS - 1] != 3);
}
