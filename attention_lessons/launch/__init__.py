"""Copying the lessons and opening JupyterLab. It imports no PyTorch, and so starts even if that is broken."""
