// A small library that is built on OpenCL.
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

typedef struct paint_brush paint_brush;
typedef enum { PAINT_OK, PAINT_FAILED } paint_status;
typedef struct {
    cl_mem canvas;
    cl_int colour;
} paint_job;

paint_brush *paint_brush_create(cl_context context, cl_int colour);
void paint_brush_destroy(paint_brush *brush);
cl_int paint_colour(const paint_brush *brush);
int paint_brushes_alive(void);

cl_mem paint_canvas(paint_brush *brush, cl_mem_flags flags, size_t size);
paint_status paint_fill(paint_brush *brush, cl_mem canvas, size_t offset, size_t size,
                        cl_command_queue *queue, cl_uint num_wait_events,
                        const cl_event *wait_events, cl_event *event);
// It fills the canvas's first four bytes, and leaves the event as it was.
paint_status paint_run(const paint_job *job, cl_command_queue queue, cl_event *event);
cl_uint paint_channels(const cl_image_format *format);
