"""Lower bounds: the bound that each α gives."""
