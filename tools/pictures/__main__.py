from ..lessons import ROOT, lessons
from .draw import draw, named_in, save
from .library import library

draw(name for lesson in lessons() for name in named_in(lesson))
save(library(), ROOT / "docs" / "images" / "library.png")
print("Drew the pictures of both editions and of the docs.")
