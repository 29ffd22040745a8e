"""Use lesson 04's walk-through as a teacher would, in the English edition, wherever it is shown."""

import re


def drive_walkthrough(page, walk):
    from playwright.sync_api import expect

    def row(stage):
        return walk.locator(".walk-map tr", has=page.get_by_role("button", name=stage, exact=True)).locator(
            "td"
        )

    def weights():
        return list(map(float, row("weights").all_inner_texts()))

    box, title = walk.get_by_label("Your sentence"), walk.locator(".walk-title b")
    box.fill("<b>他")
    expect(row("tokens")).to_have_text(["<", "b", ">", "他"])
    box.clear()
    expect(walk.get_by_role("status")).to_contain_text("Type a sentence")
    box.press_sequentially("他 讨厌我")
    expect(walk.get_by_role("status")).to_have_text(re.compile("^bad, with probability"))
    box.press("Enter")
    for stage in ["ids", "embeddings", *["forward →"] * 3, *["← backward"] * 3, "query"]:
        page.keyboard.press("ArrowRight")
        expect(title).to_have_text(stage)
    walk.get_by_role("button", name="← Back", exact=True).click()
    expect(walk.locator(".walk-detail")).to_contain_text(re.compile("“他”.*forget gate.*new_memory"))
    row("tokens").nth(1).hover()
    expect(walk.locator(".walk-map .walk-followed")).to_have_count(7)
    expect(walk.locator(".walk-detail")).to_contain_text("“讨厌”")

    alone = weights()
    walk.get_by_label("padding").check()
    assert weights() == [*alone, 0, 0] and row("scores").last.inner_text() == "−∞"
    walk.get_by_label("mask").uncheck()
    assert row("scores").last.inner_text() == "0.00" and abs(sum(weights()) - 1) < 0.03
    walk.get_by_role("button", name="weights", exact=True).click()
    share = re.search(r"padding gets \D*([\d.]+)%", walk.locator(".walk-detail").inner_text())[1]
    assert abs(float(share) / 100 - sum(weights()[-2:])) < 0.011
    for stage in ["query", "scores", "context", "logits"]:
        walk.get_by_role("button", name=stage, exact=True).click()
        assert walk.locator(".walk-detail").evaluate("(box) => box.scrollWidth <= box.clientWidth"), stage
