"""The pictures in the lessons' prose, for both editions: python -m tools.pictures"""
