#include "paint.h"

#include <stdlib.h>

struct paint_brush {
    cl_context context;
    cl_int colour;
};
static int alive;

paint_brush *paint_brush_create(cl_context context, cl_int colour) {
    paint_brush *brush = malloc(sizeof *brush);
    *brush = (paint_brush){context, colour};
    alive++;
    return brush;
}

void paint_brush_destroy(paint_brush *brush) {
    alive--;
    free(brush);
}

cl_int paint_colour(const paint_brush *brush) { return brush->colour; }

int paint_brushes_alive(void) { return alive; }

cl_mem paint_canvas(paint_brush *brush, cl_mem_flags flags, size_t size) {
    return clCreateBuffer(brush->context, flags, size, NULL, NULL);
}

paint_status paint_fill(paint_brush *brush, cl_mem canvas, size_t offset, size_t size,
                        cl_command_queue *queue, cl_uint num_wait_events,
                        const cl_event *wait_events, cl_event *event) {
    cl_int status = clEnqueueFillBuffer(*queue, canvas, &brush->colour, 4, offset, size,
                                        num_wait_events, wait_events, event);
    return status ? PAINT_FAILED : PAINT_OK;
}

paint_status paint_run(const paint_job *job, cl_command_queue queue, cl_event *event) {
    cl_int status = clEnqueueFillBuffer(queue, job->canvas, &job->colour, 4, 0, 4, 0, NULL, NULL);
    return status ? PAINT_FAILED : PAINT_OK;
}

cl_uint paint_channels(const cl_image_format *format) {
    return format->image_channel_order == CL_RGBA ? 4 : 1;
}

// This is the whole of the library frame, which is built on paint.
cl_int frame_shade(paint_brush *brush, cl_mem canvas) { return brush->colour + (canvas != NULL); }
