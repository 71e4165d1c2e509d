"""The coordinator, and its links to the hosts that run its sessions."""
