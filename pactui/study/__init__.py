"""One learner working through the course: what every front end drives."""
