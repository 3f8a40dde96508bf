"""Each emitter reads the plans, and writes one language: Python, C or the manual's prose."""
