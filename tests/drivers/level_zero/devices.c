/* One driver with one device, its contexts and its memory. */
#include "objects.h"
#include <time.h>

cl_device_id pocl_device;
cl_context pocl_context;
static uint64_t the_driver[8], the_device[8], the_default_context[8];

uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_REALTIME, &time);
    return time.tv_sec * 1000000000ull + time.tv_nsec;
}

void *chained(const void *head, ze_structure_type_t type) {
    ze_base_properties_t *link = (void *)head;
    while (link && link->stype != type) link = link->pNext;
    return link;
}

ze_result_t give_bytes(const void *bytes, size_t count, size_t *size, void *target) {
    if (target && *size) memcpy(target, bytes, *size = *size < count ? *size : count);
    else *size = count;
    return OK;
}

static ze_result_t give_one(void *handle, uint32_t *count, void *handles) {
    if (handles && *count) *(void **)handles = handle;
    *count = 1;
    return OK;
}

static void find_pocl(void) {
    cl_platform_id platforms[16];
    cl_uint count = 0;
    clGetPlatformIDs(16, platforms, &count);
    for (cl_uint i = 0; i < count && i < 16 && !pocl_context; i++) {
        char name[256] = "";
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof name, name, NULL);
        if (strstr(name, "Portable") &&
            !clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_CPU, 1, &pocl_device, NULL))
            pocl_context = clCreateContext(NULL, 1, &pocl_device, NULL, NULL, NULL);
    }
}

ze_result_t run_zeInit(ze_init_flags_t flags) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_pocl);
    return pocl_context ? OK : FAIL(UNINITIALIZED);
}

ze_result_t run_zeDriverGet(uint32_t *count, ze_driver_handle_t *drivers) {
    return give_one(the_driver, count, drivers);
}

ze_result_t run_zeInitDrivers(uint32_t *count, ze_driver_handle_t *drivers,
                              ze_init_driver_type_desc_t *desc) {
    return run_zeInit(0) ?: run_zeDriverGet(count, drivers);
}

ze_result_t run_zeDriverGetApiVersion(ze_driver_handle_t driver, ze_api_version_t *version) {
    *version = ZE_API_VERSION_CURRENT;
    return OK;
}

ze_result_t run_zeDriverGetExtensionProperties(ze_driver_handle_t driver, uint32_t *count,
                                               ze_driver_extension_properties_t *properties) {
    if (properties && *count)
        *properties = (ze_driver_extension_properties_t){"ZE_experimental_global_offset", 1 << 16};
    *count = 1;
    return OK;
}

ze_context_handle_t run_zeDriverGetDefaultContext(ze_driver_handle_t driver) {
    return (void *)the_default_context;
}

ze_context_handle_t run_zerGetDefaultContext(void) { return (void *)the_default_context; }

uint32_t run_zerTranslateDeviceHandleToIdentifier(ze_device_handle_t device) {
    return device == (void *)the_device ? 0 : UINT32_MAX;
}

ze_device_handle_t run_zerTranslateIdentifierToDeviceHandle(uint32_t identifier) {
    return identifier ? NULL : (void *)the_device;
}

ze_result_t run_zeDeviceGet(ze_driver_handle_t driver, uint32_t *count, ze_device_handle_t *devices) {
    return give_one(the_device, count, devices);
}

ze_result_t run_zeDeviceGetSubDevices(ze_device_handle_t device, uint32_t *count,
                                      ze_device_handle_t *devices) {
    *count = 0;
    return OK;
}

ze_result_t run_zeDeviceGetProperties(ze_device_handle_t device, ze_device_properties_t *p) {
    *p = (ze_device_properties_t){
        .stype = p->stype, .pNext = p->pNext, .type = ZE_DEVICE_TYPE_CPU,
        .maxMemAllocSize = DEVICE_INFO(cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        .timerResolution = p->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2 ? 1000000000 : 1,
        .timestampValidBits = 64, .kernelTimestampValidBits = 64,
        .name = "kernelbind test driver on PoCL"};
    return OK;
}

ze_result_t run_zeDeviceGetMemoryAccessProperties(ze_device_handle_t device,
                                                  ze_device_memory_access_properties_t *p) {
    ze_memory_access_cap_flags_t any = ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT;
    *p = (ze_device_memory_access_properties_t){p->stype, p->pNext, any, any, any, any, any};
    return OK;
}

ze_result_t run_zeDeviceGetComputeProperties(ze_device_handle_t device,
                                             ze_device_compute_properties_t *p) {
    uint32_t most = DEVICE_INFO(size_t, CL_DEVICE_MAX_WORK_GROUP_SIZE);
    *p = (ze_device_compute_properties_t){
        p->stype, p->pNext, most, most, most, most, UINT32_MAX, UINT32_MAX, UINT32_MAX,
        DEVICE_INFO(cl_ulong, CL_DEVICE_LOCAL_MEM_SIZE), 3, {8, 16, 32}};
    return OK;
}

ze_result_t run_zeDeviceGetImageProperties(ze_device_handle_t device, ze_device_image_properties_t *p) {
    *p = (ze_device_image_properties_t){p->stype, p->pNext, 4096, 4096, 2048, 1 << 24, 2048, 16, 16, 16};
    return OK;
}

ze_result_t run_zeDeviceGetCommandQueueGroupProperties(ze_device_handle_t device, uint32_t *count,
                                                       ze_command_queue_group_properties_t *p) {
    if (p && *count) {
        p->flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE |
                   ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
        p->maxMemoryFillPatternSize = 128, p->numQueues = 1;
    }
    *count = 1;
    return OK;
}

ze_result_t run_zeContextCreate(ze_driver_handle_t driver, const ze_context_desc_t *desc,
                                ze_context_handle_t *context) {
    *context = calloc(1, 64);
    return OK;
}

ze_result_t run_zeContextDestroy(ze_context_handle_t context) { free(context); return OK; }

static struct block { struct block *next; char *start; size_t size; ze_memory_type_t type; } *blocks;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static ze_result_t allocate(ze_memory_type_t type, size_t size, size_t alignment, void **start) {
    if (!size || size > DEVICE_INFO(cl_ulong, CL_DEVICE_MAX_MEM_ALLOC_SIZE))
        return FAIL(UNSUPPORTED_SIZE);
    if (alignment > 128 || alignment & (alignment - 1)) return FAIL(UNSUPPORTED_ALIGNMENT);
    *start = clSVMAlloc(pocl_context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, size, 128);
    if (!*start) return FAIL(OUT_OF_DEVICE_MEMORY);
    struct block *block = malloc(sizeof *block);
    pthread_mutex_lock(&lock);
    *block = (struct block){blocks, *start, size, type};
    blocks = block;
    pthread_mutex_unlock(&lock);
    return OK;
}

/* Returns the block that holds an address, or one of zeros. */
static struct block find(const char *address, int remove) {
    struct block found = {0}, **link = &blocks;
    pthread_mutex_lock(&lock);
    while (*link && !((*link)->start <= address && address < (*link)->start + (*link)->size))
        link = &(*link)->next;
    if (*link) found = **link;
    if (*link && remove) free(*link), *link = found.next;
    pthread_mutex_unlock(&lock);
    return found;
}

ze_result_t run_zeMemAllocHost(ze_context_handle_t context, const ze_host_mem_alloc_desc_t *desc,
                               size_t size, size_t alignment, void **start) {
    return allocate(ZE_MEMORY_TYPE_HOST, size, alignment, start);
}

ze_result_t run_zeMemAllocDevice(ze_context_handle_t context, const ze_device_mem_alloc_desc_t *desc,
                                 size_t size, size_t alignment, ze_device_handle_t device,
                                 void **start) {
    return allocate(ZE_MEMORY_TYPE_DEVICE, size, alignment, start);
}

ze_result_t run_zeMemAllocShared(ze_context_handle_t context, const ze_device_mem_alloc_desc_t *desc,
                                 const ze_host_mem_alloc_desc_t *host_desc, size_t size,
                                 size_t alignment, ze_device_handle_t device, void **start) {
    return allocate(ZE_MEMORY_TYPE_SHARED, size, alignment, start);
}

ze_result_t run_zeMemFree(ze_context_handle_t context, void *start) {
    struct block block = find(start, 1);
    if (block.start != start) return FAIL(INVALID_ARGUMENT);
    /* So that a use after this shows. */
    memset(start, 0xdd, block.size < 65536 ? block.size : 65536);
    clSVMFree(pocl_context, start);
    return OK;
}

ze_result_t run_zeMemFreeExt(ze_context_handle_t context, const ze_memory_free_ext_desc_t *desc,
                             void *start) {
    return run_zeMemFree(context, start);
}

ze_result_t run_zeMemGetAllocProperties(ze_context_handle_t context, const void *address,
                                        ze_memory_allocation_properties_t *p,
                                        ze_device_handle_t *device) {
    struct block block = find(address, 0);
    p->type = block.type, p->id = (uintptr_t)block.start, p->pageSize = 4096;
    if (device) *device = block.type == ZE_MEMORY_TYPE_DEVICE ? (void *)the_device : NULL;
    return OK;
}

ze_result_t run_zeMemGetAddressRange(ze_context_handle_t context, const void *address, void **start,
                                     size_t *size) {
    struct block block = find(address, 0);
    if (start) *start = block.start;
    if (size) *size = block.size;
    return block.start ? OK : FAIL(INVALID_ARGUMENT);
}
