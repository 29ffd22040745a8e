"""Reading users' files, and giving them back."""
