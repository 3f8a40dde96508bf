functions:
  zesDevicePciLinkSpeedUpdateExt:
    params:
      shouldDowngrade: True holds the link to an older generation, and False lets it go.

structs:
  zes_pci_address_t:
    fields:
      domain: The first number of a PCI address such as 0000:03:00.0.
      bus: The second number of a PCI address such as 0000:03:00.0.
      device: The third number of a PCI address such as 0000:03:00.0.
      function: The fourth number of a PCI address such as 0000:03:00.0.
  zes_pci_speed_t:
    fields:
      gen: Which generation of PCIe, or -1 if that is unknown.
      width: How many lanes, or -1 if that is unknown.
      maxBandwidth: {summary: "What all lanes carry at best, or -1 if that is unknown.", unit: bytes per second}
  zes_pci_properties_t:
    fields:
      address: Where the device sits on the bus.
      maxSpeed: The best link that it can make.
      haveBandwidthCounters: Whether PciStats counts bytes.
      havePacketCounters: Whether PciStats counts packets.
      haveReplayCounters: Whether PciStats counts packets that were sent again.
  zes_pci_state_t:
    fields:
      status: How the link is.
      qualityIssues: What is wrong, under QUALITY_ISSUES.
      stabilityIssues: What is wrong, under STABILITY_ISSUES.
      speed: How fast the link is now.
  zes_pci_bar_properties_t:
    fields:
      type: What this window of addresses leads to.
      index: Which of the device's windows it is.
      base: The address at which it starts.
      size: {summary: Its length., unit: bytes}
  zes_pci_bar_properties_1_2_t:
    fields:
      type: What this window of addresses leads to.
      index: Which of the device's windows it is.
      base: The address at which it starts.
      size: {summary: Its length., unit: bytes}
      resizableBarSupported: Whether the window can grow to show all of the memory.
      resizableBarEnabled: Whether that is switched on.
  zes_pci_stats_t:
    fields:
      timestamp: {summary: When it was read. Subtract only the timestamp of another reading of the same kind., unit: microseconds}
      replayCounter: How many packets were sent again so far, or 0 if they are not counted.
      packetCounter: How many packets there were so far, or 0 if they are not counted.
      rxCounter: {summary: "All that was received so far, or 0 if that is not counted.", unit: bytes}
      txCounter: {summary: "All that was sent so far, or 0 if that is not counted.", unit: bytes}
      speed: How fast the link is now.
  zes_pci_link_speed_downgrade_ext_state_t:
    fields:
      pciLinkSpeedDowngradeStatus: Whether the link is held to an older generation.
  zes_pci_link_speed_downgrade_ext_properties_t:
    fields:
      pciLinkSpeedUpdateCapable: Whether the link can be held to an older generation.
      maxPciGenSupported: The newest generation that it has, or -1 if that is unknown.

enums:
  zes_pci_link_status_t:
    members:
      ZES_PCI_LINK_STATUS_QUALITY_ISSUES: It works, but slowly or with errors.
      ZES_PCI_LINK_STATUS_STABILITY_ISSUES: It is too unsteady to carry work.
  zes_pci_link_qual_issue_flags_t:
    members:
      ZES_PCI_LINK_QUAL_ISSUE_FLAG_REPLAYS: Many packets must be sent again.
      ZES_PCI_LINK_QUAL_ISSUE_FLAG_SPEED: It is slower than it should be.
  zes_pci_link_stab_issue_flags_t:
    members:
      ZES_PCI_LINK_STAB_ISSUE_FLAG_RETRAINING: It has had to be set up again.
  zes_pci_bar_type_t:
    members:
      ZES_PCI_BAR_TYPE_MMIO: The device's registers.
      ZES_PCI_BAR_TYPE_ROM: Its firmware.
      ZES_PCI_BAR_TYPE_MEM: Its memory.
