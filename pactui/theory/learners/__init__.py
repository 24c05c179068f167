"""Learners, each written once over a leading axis of trials, with its guarantee."""
