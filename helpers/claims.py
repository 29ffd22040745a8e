"""A lesson's claims about its results. A learner who changes a number may break one, and is told so."""

from .messages import say
from .views import note

KEY = "failed_claim"  # in the output's metadata. A refresh and the tests fail on it


def claim(holds: object, what: str, why: str = "") -> None:
    """Say nothing if `holds` is true. Otherwise say `what` was claimed and `why` it may fail, and go on."""
    if not holds:
        from IPython.display import display

        message = say("claim.failed", what=what, why=why or say("claim.chance"))
        display(note(message, "#E69F00"), metadata={KEY: what})
