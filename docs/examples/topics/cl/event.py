from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
gate = context.create_user_event()
marker = queue.enqueue_marker_with_wait_list(event_wait_list=[gate])
gate.set_user_event_status(cl.ExecutionStatus.COMPLETE)
marker.wait()
assert marker.command_execution_status == cl.ExecutionStatus.COMPLETE
