"""The mathematics: concepts, distributions, oracles, learners, bounds and experiments."""
