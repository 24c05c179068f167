"""What a learner can do, with no screen: labs to play in, and tasks that grade."""
