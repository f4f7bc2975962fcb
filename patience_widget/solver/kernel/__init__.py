"""The search kernel: plain Python that Cython compiles, with the C types in the .pxd files.

Every number fits in 63 bits, so that compiled and interpreted runs agree exactly.
"""
