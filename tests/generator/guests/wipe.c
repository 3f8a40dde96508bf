#include "wipe.h"

ze_result_t wipe_append(ze_command_list_handle_t list, void *memory, size_t size) {
    static const char pattern = 7;
    return zeCommandListAppendMemoryFill(list, memory, &pattern, 1, size, NULL, 0, NULL);
}

ze_result_t wipe_ask(ze_device_handle_t device, ze_device_properties_t *properties) {
    if (properties->stype != ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES)
        return ZE_RESULT_ERROR_INVALID_ARGUMENT;
    return zeDeviceGetProperties(device, properties);
}

ze_result_t wipe_queue(ze_context_handle_t context, ze_device_handle_t device,
                       const ze_command_queue_desc_t *desc, ze_command_queue_handle_t *made) {
    return zeCommandQueueCreate(context, device, desc, made);
}
