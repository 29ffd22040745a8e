"""The course as pages, slide decks and handouts that open from disk, built from stored outputs."""
