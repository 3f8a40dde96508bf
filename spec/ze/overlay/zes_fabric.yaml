topic:
  title: Fabric ports
  summary: The ports that link devices to each other.

handles:
  zes_fabric_port_handle_t: One port of the fabric.

functions:
  zesDeviceEnumFabricPorts: List the device's fabric ports.
  zesFabricPortGetProperties: Get the port's identity and top speeds.
  zesFabricPortGetLinkType: Tell what kind of link the port has.
  zesFabricPortGetConfig: Tell whether the port is enabled and beaconing.
  zesFabricPortSetConfig: Enable the port, or make it beacon.
  zesFabricPortGetState: Read the port's health, its peer and its speeds.
  zesFabricPortGetThroughput: Read the bytes moved so far.
  zesFabricPortGetFabricErrorCounters:
    summary: Read the port's error counters.
    since: "1.5"  # Upstream says 1.7, and release 1.5 has it.
  zesFabricPortGetMultiPortThroughput:
    summary: Read the bytes moved so far by several ports at once.
    params:
      phPort: {name: ports}
      pThroughput: {array: {indirect: true}}

structs:
  zes_fabric_port_id_t: What identifies a port throughout the fabric.
  zes_fabric_port_speed_t: A bit rate and a number of lanes.
  zes_fabric_port_properties_t: A port's identity and top speeds.
  zes_fabric_link_type_t: A link's technology, in words.
  zes_fabric_port_config_t: Whether a port is enabled and beaconing.
  zes_fabric_port_state_t: A port's health, its peer and its speeds.
  zes_fabric_port_throughput_t: Bytes received and sent, and the time of the reading.
  zes_fabric_port_error_counters_t:
    summary: How often a port has failed, by cause.
    since: "1.5"  # Upstream says 1.7, and release 1.5 has it.

enums:
  zes_fabric_port_status_t: The states of a port's health.
  zes_fabric_port_qual_issue_flags_t: Why a port is degraded.
  zes_fabric_port_failure_flags_t: Why a port has failed.
