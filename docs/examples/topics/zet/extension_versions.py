from kernelbind import ze, zet

driver = ze.drivers()[0]
offered = {each.name: each.version for each in driver.get_extension_properties()}
print(offered.get("ZET_experimental_metric_tracer", 0) >= zet.MetricTracerExpVersion.CURRENT)
