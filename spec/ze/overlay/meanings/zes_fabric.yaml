functions:
  zesFabricPortGetMultiPortThroughput:
    params:
      phPort: The ports to read.

structs:
  zes_fabric_port_id_t:
    fields:
      fabricId: Which end point of the fabric it belongs to.
      attachId: Where on the device it is attached.
      portNumber: Its number, as on the device's label.
  zes_fabric_port_speed_t:
    fields:
      bitRate: {summary: "How fast it signals, or -1 if that is unknown.", unit: bits per second}
      width: How many lanes, or -1 if that is unknown.
  zes_fabric_port_properties_t:
    fields:
      model: Its technology, or "unknown".
      portId: What tells it from the fabric's other ports.
      maxRxSpeed: The fastest that it can receive.
      maxTxSpeed: The fastest that it can send.
  zes_fabric_link_type_t:
    fields:
      desc: The kind of cable or link, or "unknown".
  zes_fabric_port_config_t:
    fields:
      enabled: Whether the port is switched on.
      beaconing: Whether its light blinks, so that it can be found.
  zes_fabric_port_state_t:
    fields:
      status: How the link is.
      qualityIssues: What is wrong with a DEGRADED link.
      failureReasons: What is wrong with a FAILED link.
      remotePortId: The port at the other end, if there is a link.
      rxSpeed: The fastest that it can receive now.
      txSpeed: The fastest that it can send now.
  zes_fabric_port_throughput_t:
    fields:
      timestamp: {summary: When it was read. Subtract only the timestamp of another reading of the same kind., unit: microseconds}
      rxCounter: {summary: "All that it has received so far, with the protocol's overhead.", unit: bytes}
      txCounter: {summary: "All that it has sent so far, with the protocol's overhead.", unit: bytes}
  zes_fabric_port_error_counters_t:
    fields:
      linkFailureCount: How often this port's link has failed.
      fwCommErrorCount: How often the device's firmware could not be reached.
      fwErrorCount: How many errors that firmware has reported.
      linkDegradeCount: How often this port's link has got worse.

enums:
  zes_fabric_port_status_t:
    members:
      ZES_FABRIC_PORT_STATUS_DEGRADED: It works, but slowly or with errors.
      ZES_FABRIC_PORT_STATUS_FAILED: It is too unsteady to carry work.
      ZES_FABRIC_PORT_STATUS_DISABLED: It is switched off.
  zes_fabric_port_qual_issue_flags_t:
    members:
      ZES_FABRIC_PORT_QUAL_ISSUE_FLAG_LINK_ERRORS: It has too many errors.
      ZES_FABRIC_PORT_QUAL_ISSUE_FLAG_SPEED: It is slower or narrower than it should be.
  zes_fabric_port_failure_flags_t:
    members:
      ZES_FABRIC_PORT_FAILURE_FLAG_FAILED: It worked, and has stopped.
      ZES_FABRIC_PORT_FAILURE_FLAG_TRAINING_TIMEOUT: It did not come up in time.
      ZES_FABRIC_PORT_FAILURE_FLAG_FLAPPING: It keeps coming up and going down.
