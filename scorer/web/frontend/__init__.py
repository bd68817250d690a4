"""What is made for the browser: its files, the compiled macros, the manifest and the worker."""
