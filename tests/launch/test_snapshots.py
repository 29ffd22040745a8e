import copy

from attention_lessons.launch.snapshots import WIDGET, keep_snapshots


def test_the_courses_widgets_are_saved_as_snapshots_and_other_peoples_are_left():
    def widget(text):
        return {"data": {WIDGET: {"model_id": "1"}, "text/plain": text, "text/html": "<b>kept</b>"}}

    others = [widget("IntSlider(value=3)"), {"text": "epochs: 3"}, {"data": {"text/plain": "epochs: 3"}}]
    outputs = [widget(["<Live>"]), widget("epochs:   0%|"), widget("轮次:   0%|"), *copy.deepcopy(others)]
    keep_snapshots(model={"type": "notebook", "content": {"cells": [{}, {"outputs": outputs}]}}, path="a")
    assert outputs == [{"data": {"text/plain": ["<Live>"], "text/html": "<b>kept</b>"}}, *others]
    keep_snapshots(model={"type": "file", "content": "text"})
