"""Shared tables for guests on other computers: one process, with one app for each guest."""

import warnings

# As it loads, asyncssh names old algorithms that cryptography warns of. A host cannot act on that.
warnings.filterwarnings("ignore", message=".*deprecated", module=r"asyncssh\.")
