from kernelbind import ze

driver = ze.drivers()[0]
offered = {each.name: each.version for each in driver.get_extension_properties()}
print(
    offered.get("ZE_extension_bfloat16_conversions", 0) >= ze.Bfloat16ConversionsExtVersion.CURRENT
)
