"""What a piece of text is."""

WORD, NUMBER, EMOJI, MARK, LINE_END, NOISE, BLANK = range(7)
