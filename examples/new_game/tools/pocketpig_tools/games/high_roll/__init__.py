"""High Roll on the PC."""
