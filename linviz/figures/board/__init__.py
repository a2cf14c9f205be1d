"""The board as plain data: Markdown, formulas, and the values that go in them."""
