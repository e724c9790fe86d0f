"""What a project holds: the objects, their surveys, and the models' predictions."""
