"""Release an assignment in nbgrader's format, and mark what comes back."""
