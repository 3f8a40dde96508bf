// A small library that is built on Level Zero.
#include <level_zero/ze_api.h>

ze_result_t wipe_append(ze_command_list_handle_t list, void *memory, size_t size);
ze_result_t wipe_ask(ze_device_handle_t device, ze_device_properties_t *properties);
ze_result_t wipe_queue(ze_context_handle_t context, ze_device_handle_t device,
                       const ze_command_queue_desc_t *desc, ze_command_queue_handle_t *made);
