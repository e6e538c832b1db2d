"""The expert under the sheet and its six house rules. Training compiles all of it but `values`."""
