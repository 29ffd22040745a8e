"""The walk-through: a sentence going through a trained model, computed in the browser."""
