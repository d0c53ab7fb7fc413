"""What runs in the sandbox: one process for the solution, and one for its tests.

Only this folder and the standard library can be imported there, so imports within it are relative.
"""
