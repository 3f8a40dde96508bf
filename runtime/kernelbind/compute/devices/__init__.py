"""Devices, their programs, kernels and buffers, with a folder for each back end."""
