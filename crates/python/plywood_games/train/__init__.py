"""Trainers that need PyTorch. They are commands: see `python -m plywood_games.train --help`."""
