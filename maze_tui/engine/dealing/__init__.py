"""Making new boards. `dealer.py` is the way in, and each mode has a module that draws its boards."""
