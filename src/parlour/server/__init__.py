"""Shared tables over SSH: one process, with one app for each guest."""

import warnings

# As it loads, asyncssh names old algorithms that cryptography warns of. A host can do nothing about that.
warnings.filterwarnings("ignore", message=".*deprecated", module=r"asyncssh\.")
