"""The evaluation of `Options.strong()`, whose weights are learned from games."""
