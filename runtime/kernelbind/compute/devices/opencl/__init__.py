"""The back end on OpenCL."""
