from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
page = context.virtual_mem_query_page_size(device, 1)
addresses = context.virtual_mem_reserve(page)
memory = ze.PhysicalMem(context, device, ze.PhysicalMemDesc(size=page))
context.virtual_mem_map(addresses, memory, ze.MemoryAccessAttribute.READWRITE)
context.virtual_mem_unmap(addresses)
