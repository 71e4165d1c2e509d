"""Small feed-forward policies as `.policy` files, which play with numpy alone."""

from teamcollab.learning.networks.controller import load_policy
from teamcollab.learning.networks.network import Network, load_network
from teamcollab.learning.networks.saving import save_policy

__all__ = ["Network", "load_network", "load_policy", "save_policy"]
