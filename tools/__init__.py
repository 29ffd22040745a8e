"""Commands for the course's authors. Run each as `python -m tools.NAME` from the repository root."""
