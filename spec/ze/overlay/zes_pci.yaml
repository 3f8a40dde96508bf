topic:
  title: PCI
  summary: The device's link to the host.

functions:
  zesDevicePciGetProperties: Get the PCI address and the top speed.
  zesDevicePciGetState: Get the link's present speed and health.
  zesDevicePciGetBars: List the address ranges that the device decodes.
  zesDevicePciGetStats: Read the link's traffic counters.
  zesDevicePciLinkSpeedUpdateExt: Slow the link by a generation, or restore it.
  zesDriverGetPciDeviceProperties:
    summary: List the driver's devices on the PCI bus, even those without a kernel driver.
    added: true
    since: "1.20"
    returns: ze_result_t
    params:
      hDriver: zes_driver_handle_t
      pCount: {type: uint32_t*, dir: out}
      pProperties: {type: zes_driver_pci_device_properties_t*, dir: out, len: pCount, optional: true}

structs:
  zes_pci_address_t: A place on the PCI bus.
  zes_pci_speed_t: A link's generation, lanes and bandwidth.
  zes_pci_properties_t: A device's PCI address, top speed and counters.
  zes_pci_state_t: A link's present speed and health.
  zes_pci_bar_properties_t: One address range of a device.
  zes_pci_bar_properties_1_2_t:
    summary: An address range, and whether it can be resized.
    extends: [zes_pci_bar_properties_t]
  zes_pci_stats_t: A link's traffic counters at one moment.
  zes_pci_link_speed_downgrade_ext_state_t:
    summary: Whether a link has been slowed.
    extends: [zes_pci_state_t]
  zes_pci_link_speed_downgrade_ext_properties_t:
    summary: Whether a link can be slowed.
    extends: [zes_pci_properties_t]
  zes_pci_config_properties_t:
    summary: What a device's PCI configuration space says of it.
    added: true
    since: "1.20"
    extends: [zes_pci_properties_t]
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_PCI_CONFIG_PROPERTIES}
      pNext: {type: void*, role: chain}
      vendorId: {type: uint16_t, summary: Who made the chip.}
      deviceId: {type: uint16_t, summary: Which model the chip is.}
      subsystemVendorId: {type: uint16_t, summary: Who made the card.}
      subsystemDeviceId: {type: uint16_t, summary: Which model the card is.}
      pcieCapabilityVersion: {type: uint32_t, summary: "The version of its PCIe capability, or 0 if that is unknown."}
      supportedLinkSpeeds: {type: zes_pci_link_speed_flags_t, summary: The generations of PCIe that it can use.}
      revision: {type: uint8_t, summary: Which revision the chip is.}
  zes_driver_pci_device_properties_t:
    summary: One device on the PCI bus.
    added: true
    since: "1.20"
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_DRIVER_PCI_DEVICE_PROPERTIES}
      pNext: {type: void*, role: chain}
      address: {type: zes_pci_address_t, summary: Where the device sits on the bus.}
      maxSpeed: {type: zes_pci_speed_t, summary: The best link that it can make.}
      configProperties: {type: zes_pci_config_properties_t, summary: Which device it is.}
      status: {type: zes_pci_link_status_t, summary: How the link is.}

enums:
  zes_pci_link_status_t: The health of a link.
  zes_pci_link_qual_issue_flags_t: Why a link is poor.
  zes_pci_link_stab_issue_flags_t: Why a link is unstable.
  zes_pci_bar_type_t: The kinds of address range.
  zes_pci_link_speed_flags_t:
    summary: The generations of PCIe.
    added: true
    since: "1.20"
    type: uint32_t
    flags: true
    closed: true
    members:
      ZES_PCI_LINK_SPEED_FLAG_GEN1: 1
      ZES_PCI_LINK_SPEED_FLAG_GEN2: 2
      ZES_PCI_LINK_SPEED_FLAG_GEN3: 4
      ZES_PCI_LINK_SPEED_FLAG_GEN4: 8
      ZES_PCI_LINK_SPEED_FLAG_GEN5: 16
      ZES_PCI_LINK_SPEED_FLAG_GEN6: 32
      ZES_PCI_LINK_SPEED_FLAG_GEN7: 64

typedefs:
  zes_pci_link_speed_flag_t: {added: true, since: "1.20", type: zes_pci_link_speed_flags_t}
