"""The project's own tooling. Run each as `python -m tools.NAME`."""
