"""Measures mockpager's speed and memory. It needs Linux and two cores."""
