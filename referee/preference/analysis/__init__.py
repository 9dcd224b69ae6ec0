"""Looking back at a deal: `review` says what could have been made, `odds` and `choices` whether it was sound.

The long functions are generators that yield after each solve, so that their caller can report progress or stop.
"""
