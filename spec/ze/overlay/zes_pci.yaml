topic:
  title: PCI
  summary: The device's link to the host.

functions:
  zesDevicePciGetProperties: Get the PCI address and the top speed.
  zesDevicePciGetState: Get the link's present speed and health.
  zesDevicePciGetBars: List the address ranges that the device decodes.
  zesDevicePciGetStats: Read the link's traffic counters.
  zesDevicePciLinkSpeedUpdateExt: Slow the link by a generation, or restore it.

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

enums:
  zes_pci_link_status_t: The health of a link.
  zes_pci_link_qual_issue_flags_t: Why a link is poor.
  zes_pci_link_stab_issue_flags_t: Why a link is unstable.
  zes_pci_bar_type_t: The kinds of address range.
