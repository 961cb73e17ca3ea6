"""Momentum Bridge: the service and its command line."""

# The wheel, the app, the Foundry module and the extensions all take their version from here.
__version__ = "0.3.0"
