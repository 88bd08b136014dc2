"""A residual network for any game that has planes, taught by self-play as AlphaZero was.

The cores search, in `SelfPlay`, while PyTorch evaluates and learns on whichever device it has.
"""
