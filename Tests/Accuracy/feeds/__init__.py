"""View models for `check --feed`: correct ones of many designs, and slips made from them."""
