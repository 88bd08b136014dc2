"""Othello's network, taught by self-play on one GPU.

It is the loop of `ply-othello train network --selfplay`, with the games and the sparse layer in the
CUDA of `kernels/`, and the heads and the optimiser in PyTorch.
"""
