from kernelbind import zes

driver = zes.drivers()[0]
offered = {each.name: each.version for each in driver.get_extension_properties()}
print(offered.get("ZES_extension_power_limits", 0) >= zes.PowerLimitsExtVersion.CURRENT)
