/* The objects of the half of the test driver that really runs things, on PoCL. */
#pragma once
#define CL_TARGET_OPENCL_VERSION 300
#include "ze.h"
#include <CL/cl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OK ZE_RESULT_SUCCESS
#define FAIL(why) ZE_RESULT_ERROR_##why
#define MAX_ARGUMENTS 64

/* The generated entry points hand out handles too. Ours start with this. */
#define OURS 0x4f555253
#define REQUIRE_OURS(handle) \
    if ((handle)->mark != OURS) return FAIL(UNSUPPORTED_FEATURE)
#define NEW(handle, ...) \
    (*((handle) = malloc(sizeof *(handle))) = (__typeof__(*(handle))){.mark = OURS, __VA_ARGS__})

extern cl_device_id pocl_device;
extern cl_context pocl_context;

struct argument { size_t size; void *value; int is_set, is_pointer; };

struct _ze_module_handle_t { uint64_t mark; cl_program program; char *names; };

struct _ze_kernel_handle_t {
    uint64_t mark;
    ze_module_handle_t module;
    cl_kernel kernel;
    cl_uint argument_count;
    cl_ulong static_local_size;
    struct argument arguments[MAX_ARGUMENTS];
    size_t group_size[3], offset[3];
    ze_kernel_indirect_access_flags_t indirect_access;
    char name[256];
};

uint64_t now(void);
void *chained(const void *head, ze_structure_type_t type);
ze_result_t give_bytes(const void *bytes, size_t count, size_t *size, void *target);
/* Returns an OpenCL kernel of its own, with the arguments that `kernel` has now. */
ze_result_t snapshot(ze_kernel_handle_t kernel, cl_kernel *copy);

#define DEVICE_INFO(type, name) \
    ({ type value = 0; clGetDeviceInfo(pocl_device, name, sizeof value, &value, NULL); value; })
