"""A view for each kind of block, and the controls that pages share."""
