topic:
  title: Fabric topology
  summary: The links between devices, as a graph.

handles:
  ze_fabric_vertex_handle_t: A device or a switch in the fabric.
  ze_fabric_edge_handle_t: A link between two vertices.

functions:
  zeFabricVertexGetExp: List the fabric's vertices.
  zeFabricVertexGetSubVerticesExp: List the vertex's parts.
  zeFabricVertexGetPropertiesExp: Get the vertex's kind and address.
  zeFabricVertexGetDeviceExp: Get the device that the vertex stands for.
  zeDeviceGetFabricVertexExp: Get the vertex that stands for the device.
  zeFabricEdgeGetExp: List the links from this vertex to another.
  zeFabricEdgeGetVerticesExp: Get the link's two ends.
  zeFabricEdgeGetPropertiesExp: Get the link's bandwidth and latency.

structs:
  ze_fabric_vertex_pci_exp_address_t: A vertex's place on the PCI bus.
  ze_fabric_vertex_exp_properties_t: A vertex's kind and address.
  ze_fabric_edge_exp_properties_t: A link's bandwidth and latency.

enums:
  ze_fabric_vertex_exp_type_t: The kinds of vertex.
  ze_fabric_edge_exp_duplexity_t: Whether a link carries both directions at once.
