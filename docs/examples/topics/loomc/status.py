from kernelbind import loomc

status = loomc.Status(loomc.StatusCode.NOT_FOUND, "example.py", 1, "no such kernel")
print(status.code.name, status.format())
