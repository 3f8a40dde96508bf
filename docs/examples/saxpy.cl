kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
