from kernelbind import ze, zet

context = ze.Context(ze.drivers()[0])
with zet.TracerExp(context, zet.TracerExpDesc(user_data=1)) as tracer:
    tracer.set_enabled(True)  # the callbacks that were set now run around each call
    tracer.set_enabled(False)
