"""Matrix products on oneDNN's ukernels. Every program that uses compute loads this file."""
