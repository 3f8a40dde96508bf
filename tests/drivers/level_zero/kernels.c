/* Modules, their logs and their kernels. */
#include "objects.h"

struct _ze_module_build_log_handle_t { uint64_t mark; char *text; };

static cl_program load(const ze_module_desc_t *desc) {
    const unsigned char *code = desc->pInputModule;
    if (desc->format == ZE_MODULE_FORMAT_NATIVE)
        return clCreateProgramWithBinary(pocl_context, 1, &pocl_device, &desc->inputSize, &code,
                                         NULL, NULL);
    cl_program program = clCreateProgramWithIL(pocl_context, code, desc->inputSize, NULL);
    const ze_module_constants_t *constants = desc->pConstants;
    /* Level Zero gives no sizes, and OpenCL accepts only the right one. */
    for (uint32_t i = 0; program && constants && i < constants->numConstants; i++)
        for (size_t size = 1; size <= 8; size *= 2)
            if (!clSetProgramSpecializationConstant(program, constants->pConstantIds[i], size,
                                                    constants->pConstantValues[i]))
                break;
    return program;
}

ze_result_t run_zeModuleCreate(ze_context_handle_t context, ze_device_handle_t device,
                               const ze_module_desc_t *desc, ze_module_handle_t *module,
                               ze_module_build_log_handle_t *log) {
    if (desc->format > ZE_MODULE_FORMAT_NATIVE) return FAIL(INVALID_ENUMERATION);
    if (desc->pNext) return FAIL(UNSUPPORTED_FEATURE);
    cl_program program = load(desc);
    if (!program) return FAIL(INVALID_NATIVE_BINARY);
    cl_int failed = clBuildProgram(program, 0, NULL, "-cl-kernel-arg-info", NULL, NULL);
    if (log) {
        /* It can be long: PoCL adds the optimiser's remarks on every kernel that it ran before. */
        size_t length = 0;
        clGetProgramBuildInfo(program, pocl_device, CL_PROGRAM_BUILD_LOG, 0, NULL, &length);
        NEW(*log, calloc(length + 1, 1));
        clGetProgramBuildInfo(program, pocl_device, CL_PROGRAM_BUILD_LOG, length, (*log)->text, NULL);
    }
    if (failed) return clReleaseProgram(program), FAIL(MODULE_BUILD_FAILURE);
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, 0, NULL, &size);
    NEW(*module, program, calloc(size + 2, 1));
    clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, size, (*module)->names, NULL);
    for (char *mark = (*module)->names; (mark = strchr(mark, ';'));) *mark++ = 0;
    return OK;
}

ze_result_t run_zeModuleDestroy(ze_module_handle_t module) {
    clReleaseProgram(module->program);
    free(module->names), free(module);
    return OK;
}

ze_result_t run_zeModuleBuildLogGetString(ze_module_build_log_handle_t log, size_t *size, char *text) {
    const char *said = log->mark == OURS ? log->text : "";
    return give_bytes(said, strlen(said) + 1, size, text);
}

ze_result_t run_zeModuleBuildLogDestroy(ze_module_build_log_handle_t log) {
    if (log->mark == OURS) free(log->text);
    free(log);
    return OK;
}

ze_result_t run_zeModuleGetNativeBinary(ze_module_handle_t module, size_t *size, uint8_t *binary) {
    size_t count = 0;
    clGetProgramInfo(module->program, CL_PROGRAM_BINARY_SIZES, sizeof count, &count, NULL);
    unsigned char *whole = malloc(count);
    clGetProgramInfo(module->program, CL_PROGRAM_BINARIES, sizeof whole, &whole, NULL);
    give_bytes(whole, count, size, binary);
    free(whole);
    return OK;
}

ze_result_t run_zeModuleGetKernelNames(ze_module_handle_t module, uint32_t *count,
                                       const char **names) {
    uint32_t found = 0;
    for (char *name = module->names; *name && !(*count && found == *count); name += strlen(name) + 1)
        if (found++, names && *count) names[found - 1] = name;
    *count = found;
    return OK;
}

#define KERNEL_INFO(k, type, name) \
    ({ type value = 0; \
       clGetKernelWorkGroupInfo((k)->kernel, pocl_device, name, sizeof value, &value, NULL); value; })

ze_result_t run_zeKernelCreate(ze_module_handle_t module, const ze_kernel_desc_t *desc,
                               ze_kernel_handle_t *created) {
    cl_kernel inner = clCreateKernel(module->program, desc->pKernelName, NULL);
    if (!inner) return FAIL(INVALID_KERNEL_NAME);
    NEW(*created, module, inner, .group_size = {1, 1, 1});
    ze_kernel_handle_t kernel = *created;
    snprintf(kernel->name, sizeof kernel->name, "%s", desc->pKernelName);
    kernel->static_local_size = KERNEL_INFO(kernel, cl_ulong, CL_KERNEL_LOCAL_MEM_SIZE);
    clGetKernelInfo(inner, CL_KERNEL_NUM_ARGS, sizeof(cl_uint), &kernel->argument_count, NULL);
    if (kernel->argument_count > MAX_ARGUMENTS) kernel->argument_count = MAX_ARGUMENTS;
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        cl_kernel_arg_address_qualifier space = 0;
        clGetKernelArgInfo(inner, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
        kernel->arguments[i].is_pointer =
            space == CL_KERNEL_ARG_ADDRESS_GLOBAL || space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
    }
    return OK;
}

ze_result_t run_zeKernelDestroy(ze_kernel_handle_t kernel) {
    for (cl_uint i = 0; i < kernel->argument_count; i++) free(kernel->arguments[i].value);
    clReleaseKernel(kernel->kernel);
    free(kernel);
    return OK;
}

static cl_int pass(cl_kernel kernel, cl_uint index, const struct argument *argument) {
    if (!argument->is_pointer) return clSetKernelArg(kernel, index, argument->size, argument->value);
    void *pointer = argument->value ? *(void **)argument->value : NULL;
    return pointer ? clSetKernelArgSVMPointer(kernel, index, pointer)
                   : clSetKernelArg(kernel, index, sizeof pointer, NULL);
}

ze_result_t run_zeKernelSetArgumentValue(ze_kernel_handle_t kernel, uint32_t index, size_t size,
                                         const void *value) {
    if (index >= kernel->argument_count) return FAIL(INVALID_KERNEL_ARGUMENT_INDEX);
    struct argument *argument = &kernel->arguments[index];
    if (argument->is_pointer && size != sizeof(void *)) return FAIL(INVALID_KERNEL_ARGUMENT_SIZE);
    free(argument->value);
    argument->value = value ? memcpy(malloc(size), value, size) : NULL;
    argument->size = size, argument->is_set = 1;
    return OK;
}

ze_result_t snapshot(ze_kernel_handle_t kernel, cl_kernel *copy) {
    cl_ulong local = kernel->static_local_size, most = DEVICE_INFO(cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE);
    for (cl_uint i = 0; i < kernel->argument_count; i++) {
        const struct argument *argument = &kernel->arguments[i];
        if (!argument->is_set) return FAIL(INVALID_ARGUMENT);
        if (!argument->value && !argument->is_pointer && (argument->size > most || (local += argument->size) > most))
            return FAIL(OUT_OF_DEVICE_MEMORY);
    }
    *copy = clCreateKernel(kernel->module->program, kernel->name, NULL);
    for (cl_uint i = 0; i < kernel->argument_count; i++)
        if (pass(*copy, i, &kernel->arguments[i]))
            return clReleaseKernel(*copy), FAIL(INVALID_KERNEL_ARGUMENT_SIZE);
    return OK;
}

static void required_size(ze_kernel_handle_t kernel, size_t size[3]) {
    clGetKernelWorkGroupInfo(kernel->kernel, pocl_device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             3 * sizeof *size, size, NULL);
}

ze_result_t run_zeKernelSetGroupSize(ze_kernel_handle_t kernel, uint32_t x, uint32_t y, uint32_t z) {
    size_t size[3] = {x, y, z}, required[3];
    required_size(kernel, required);
    double total = (double)x * y * z;
    if (total < 1 || total > KERNEL_INFO(kernel, size_t, CL_KERNEL_WORK_GROUP_SIZE) ||
        (required[0] && memcmp(size, required, sizeof size)))
        return FAIL(INVALID_GROUP_SIZE_DIMENSION);
    memcpy(kernel->group_size, size, sizeof size);
    return OK;
}

ze_result_t run_zeKernelSuggestGroupSize(ze_kernel_handle_t kernel, uint32_t x, uint32_t y,
                                         uint32_t z, uint32_t *gx, uint32_t *gy, uint32_t *gz) {
    if (!x || !y || !z) return FAIL(INVALID_GLOBAL_WIDTH_DIMENSION);
    uint32_t global[3] = {x, y, z}, *group[3] = {gx, gy, gz}, room = 256;
    size_t required[3];
    required_size(kernel, required);
    for (int i = 0; i < 3; i++) {
        uint32_t size = room;
        while (global[i] % size) size--;
        *group[i] = required[0] ? required[i] : size, room /= size;
    }
    return OK;
}

ze_result_t run_zeKernelSuggestMaxCooperativeGroupCount(ze_kernel_handle_t kernel, uint32_t *count) {
    *count = DEVICE_INFO(cl_uint, CL_DEVICE_MAX_COMPUTE_UNITS);
    return OK;
}

ze_result_t run_zeKernelSetGlobalOffsetExp(ze_kernel_handle_t kernel, uint32_t x, uint32_t y,
                                           uint32_t z) {
    kernel->offset[0] = x, kernel->offset[1] = y, kernel->offset[2] = z;
    return OK;
}

ze_result_t run_zeKernelSetIndirectAccess(ze_kernel_handle_t kernel,
                                          ze_kernel_indirect_access_flags_t flags) {
    kernel->indirect_access = flags;
    return OK;
}

ze_result_t run_zeKernelGetIndirectAccess(ze_kernel_handle_t kernel,
                                          ze_kernel_indirect_access_flags_t *flags) {
    *flags = kernel->indirect_access;
    return OK;
}

ze_result_t run_zeKernelGetSourceAttributes(ze_kernel_handle_t kernel, uint32_t *size, char **text) {
    char attributes[128] = "";
    size_t required[3], room = *size;
    required_size(kernel, required);
    if (required[0])
        snprintf(attributes, sizeof attributes, "reqd_work_group_size(%zu,%zu,%zu)", required[0],
                 required[1], required[2]);
    give_bytes(attributes, strlen(attributes) + 1, &room, text ? *text : NULL);
    *size = room;
    return OK;
}

ze_result_t run_zeKernelGetProperties(ze_kernel_handle_t kernel, ze_kernel_properties_t *p) {
    size_t required[3], subgroup = 0, most = KERNEL_INFO(kernel, size_t, CL_KERNEL_WORK_GROUP_SIZE);
    required_size(kernel, required);
    clGetKernelSubGroupInfo(kernel->kernel, pocl_device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
                            sizeof kernel->group_size, kernel->group_size, sizeof subgroup,
                            &subgroup, NULL);
    *p = (ze_kernel_properties_t){
        p->stype, p->pNext, kernel->argument_count, required[0], required[1], required[2],
        .maxSubgroupSize = subgroup, .maxNumSubgroups = most,
        .localMemSize = kernel->static_local_size};
    ze_kernel_preferred_group_size_properties_t *preferred =
        chained(p->pNext, ZE_STRUCTURE_TYPE_KERNEL_PREFERRED_GROUP_SIZE_PROPERTIES);
    if (preferred)
        preferred->preferredMultiple =
            KERNEL_INFO(kernel, size_t, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
    ze_kernel_max_group_size_properties_ext_t *largest =
        chained(p->pNext, ZE_STRUCTURE_TYPE_KERNEL_MAX_GROUP_SIZE_EXT_PROPERTIES);
    if (largest) largest->maxGroupSize = most;
    return OK;
}

ze_result_t run_zeKernelGetName(ze_kernel_handle_t kernel, size_t *size, char *name) {
    return give_bytes(kernel->name, strlen(kernel->name) + 1, size, name);
}

ze_result_t run_zeKernelGetModuleHandle(ze_kernel_handle_t kernel, ze_module_handle_t *module) {
    *module = kernel->module;
    return OK;
}
