functions:
  zeFabricEdgeGetExp:
    params:
      hVertexB: The other end.
  zeFabricEdgeGetVerticesExp:
    result: Its two ends.

structs:
  ze_fabric_vertex_pci_exp_address_t:
    fields:
      domain: The first number of a PCI address such as 0000:03:00.0.
      bus: The second number of a PCI address such as 0000:03:00.0.
      device: The third number of a PCI address such as 0000:03:00.0.
      function: The fourth number of a PCI address such as 0000:03:00.0.
  ze_fabric_vertex_exp_properties_t:
    fields:
      uuid: What identifies it. For a device it is the device's own.
      type: Whether it is a device, a sub-device or a switch.
      remote: Whether it is in another machine.
      address: Where it sits on the PCI bus, if it does.
  ze_fabric_edge_exp_properties_t:
    fields:
      uuid: What identifies the link.
      model: Its technology, such as XeLink.
      bandwidth: What it carries, by design, in bandwidth_unit.
      bandwidthUnit: What the bandwidth counts.
      latency: Its delay, by design, in latency_unit.
      latencyUnit: What the latency counts.
      duplexity: Whether it carries that much both ways at once.

enums:
  ze_fabric_edge_exp_duplexity_t:
    members:
      ZE_FABRIC_EDGE_EXP_DUPLEXITY_HALF_DUPLEX: One way at a time.
      ZE_FABRIC_EDGE_EXP_DUPLEXITY_FULL_DUPLEX: Both ways at once.
